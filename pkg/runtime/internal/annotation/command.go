package annotation

import (
	"regexp"
	"slices"
	"strings"
)

// Commands writes the kubectl commands that a message offers for one object.
type Commands struct {
	// Resource is the kind's plural with its group.
	Resource, Namespace, Name string
}

// Set returns a line for a message: what the command does, and the command. It takes pairs of name and value.
func (c Commands) Set(purpose string, pairs ...string) string {
	words := []string{"--overwrite"}
	for pair := range slices.Chunk(pairs, 2) {
		words = append(words, pair[0]+"="+Quote(pair[1]))
	}
	return c.line(purpose, "annotate", words...)
}

// Remove is Set for a command that takes an annotation off.
func (c Commands) Remove(purpose, name string) string {
	return c.line(purpose, "annotate", Quote(name)+"-")
}

// Edit is Set for a command that opens the object in an editor.
func (c Commands) Edit(purpose string) string { return c.line(purpose, "edit") }

// EditNamespace is Edit for the object's namespace.
func (c Commands) EditNamespace(purpose string) string {
	return "\n" + purpose + ": kubectl edit namespace " + c.Namespace
}

// Delete is Set for a command that deletes the object.
func (c Commands) Delete(purpose string) string { return c.line(purpose, "delete") }

// Retain offers the way out of any deletion that does not end.
func (c Commands) Retain() string {
	return c.Set("To let the object go and keep the resource", DeletionPolicy, string(Retain))
}

// For returns the commands for another object of the kind, in the same namespace.
func (c Commands) For(name string) Commands {
	c.Name = name
	return c
}

func (c Commands) line(purpose, verb string, words ...string) string {
	command := append([]string{"kubectl", verb, c.Resource, c.Name, "-n", c.Namespace}, words...)
	return "\n" + purpose + ": " + strings.Join(command, " ")
}

var plainWord = regexp.MustCompile(`^[\w./:@+-]+$`)

// Quote keeps a value, which may come from a tag that anyone wrote, one word of a shell command.
func Quote(value string) string {
	if plainWord.MatchString(value) {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}
