// Package imds holds the metadata options of new instances and launch templates.
package imds

import "cmp"

// hopLimit lets a container on the instance get a token.
const hopLimit = 2

// RequireV2 fills in the options that are not set.
func RequireV2[Tokens ~string](tokens *Tokens, hops **int32) {
	*tokens, *hops = cmp.Or(*tokens, "required"), cmp.Or(*hops, new(int32(hopLimit)))
}
