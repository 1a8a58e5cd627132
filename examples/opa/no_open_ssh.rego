package ackord

deny contains sprintf("port 22 may not be open to %s", [cidr]) if {
	writes("ec2", "SecurityGroup")
	some rule in input.desired.ingressRules
	covers_ssh(rule)
	some cidr in ({r.cidrIP | some r in rule.ipRanges} | {r.cidrIPv6 | some r in rule.ipv6Ranges})
	endswith(cidr, "/0")
}

covers_ssh(rule) if lower(rule.ipProtocol) in {"-1", "all"}

covers_ssh(rule) if {
	lower(rule.ipProtocol) in {"tcp", "6"}
	object.get(rule, "fromPort", 0) <= 22
	object.get(rule, "toPort", 65535) >= 22
}
