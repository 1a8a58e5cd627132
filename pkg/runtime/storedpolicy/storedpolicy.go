// Package storedpolicy undoes what some services add to a resource policy as they store it.
package storedpolicy

import "github.com/ackord/ackord/pkg/runtime/internal/tree"

// AsWritten returns a stored policy without the Id, the Sids and the Resources that the written one leaves out.
// Only a Resource that equals whole is dropped, since any other narrows its statement. Statements pair up in order.
func AsWritten(stored, written *string, whole string) *string {
	if stored == nil || written == nil {
		return stored
	}
	have, haveErr := tree.Parse(*stored)
	want, wantErr := tree.Parse(*written)
	kept, wanted := statements(have), statements(want)
	if haveErr != nil || wantErr != nil || len(kept) == 0 || len(kept) != len(wanted) {
		return stored
	}
	for index, statement := range kept {
		if names := statement.Field("Resource").Strings(); len(names) == 1 && names[0] == whole {
			statement = unlessWritten(statement, wanted[index], "Resource")
		}
		kept[index] = unlessWritten(statement, wanted[index], "Sid")
	}
	return new(unlessWritten(have, want, "Id").WithField("Statement", tree.List(kept...)).JSON())
}

func statements(policy tree.Value) []tree.Value {
	if only := policy.Field("Statement"); only.IsObject() {
		return []tree.Value{only}
	}
	return policy.Field("Statement").Items()
}

func unlessWritten(stored, written tree.Value, key string) tree.Value {
	if written.Field(key).IsZero() {
		return stored.WithField(key, tree.Value{})
	}
	return stored
}
