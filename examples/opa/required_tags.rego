package ackord

required_tags := {"team"}

# input.tags is absent for a kind that AWS cannot tag.
deny contains sprintf("the tag %s is required", [key]) if {
	input.action != "delete"
	some key in required_tags
	object.get(input.tags, key, "") == ""
}
