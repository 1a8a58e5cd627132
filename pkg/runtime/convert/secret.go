package convert

import core "github.com/ackord/ackord/pkg/apis/core/v1alpha1"

// SecretText returns a secret field's value for a member that holds text.
func SecretText(reference core.SecretKeyReference) string { return reference.Value() }

// SecretBytes returns a secret field's value for a member that holds bytes.
func SecretBytes(reference core.SecretKeyReference) []byte { return []byte(reference.Value()) }
