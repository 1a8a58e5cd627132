package ackord

deny contains sprintf("a bucket may not have the ACL %s", [input.desired.acl]) if {
	writes("s3", "Bucket")
	input.desired.acl in {"public-read", "public-read-write", "authenticated-read"}
}

deny contains sprintf("spec.%s may not name everyone", [field]) if {
	writes("s3", "Bucket")
	some field, grantees in input.desired
	startswith(field, "grant")
	regex.match(`/global/(AllUsers|AuthenticatedUsers)`, grantees)
}

deny contains sprintf("spec.publicAccessBlock.%s may not be false", [setting]) if {
	writes("s3", "Bucket")
	some setting, false in input.desired.publicAccessBlock
}

# This is stricter than S3, for which some conditions make such a statement private.
deny contains "a bucket's policy may not allow everyone" if {
	writes("s3", "Bucket")
	input.desired.policy != "" # Empty text removes the policy.
	some statement in as_list(json.unmarshal(input.desired.policy).Statement)
	statement.Effect == "Allow"
	names_everyone(statement)
}

names_everyone(statement) if statement.Principal == "*"

names_everyone(statement) if "*" in as_list(statement.Principal.AWS)

names_everyone(statement) if statement.NotPrincipal

as_list(value) := value if is_array(value)

as_list(value) := [value] if not is_array(value)
