package iampolicy

import "slices"

// inventoryPolicy names the policy for ackord, which reads all that the controller does, and lists too.
const inventoryPolicy = "ackord"

// withLists returns the statements of that policy.
func (c *controller) withLists(reads, lists []string) []statement {
	all := sortedSet(slices.Concat(reads, lists))
	return slices.Concat(c.allow("Read", c.actionsOf(all...)), c.grants(all))
}
