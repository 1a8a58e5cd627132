// Package policydoc finds the faults for which every AWS service refuses a policy document.
// What only some refuse, such as an unknown action, is left to AWS.
package policydoc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Check returns the first fault in a document. It quotes none of the document's values.
func Check(text string) error {
	policy, err := tree.Parse(text)
	if err != nil {
		return fmt.Errorf("it is not JSON: %w", err)
	}
	statements := policy.Field("Statement")
	if statements.IsObject() {
		statements = tree.List(statements)
	}
	switch version := policy.Field("Version"); {
	case !policy.IsObject():
		return errors.New("it is not a JSON object")
	case version.Text() != "" && version.Text() != "2012-10-17" && version.Text() != "2008-10-17":
		return errors.New(`its Version must be "2012-10-17" or "2008-10-17"`)
	case !statements.IsList() && statements.Exists():
		return errors.New("its Statement must be an object, or a list of them")
	}
	for index, statement := range statements.Items() {
		if err := checkStatement(statement); err != nil {
			return fmt.Errorf("statement %d %w", index+1, err)
		}
	}
	return nil
}

func checkStatement(statement tree.Value) error {
	if !statement.IsObject() {
		return errors.New("is not an object")
	}
	if effect := statement.Field("Effect").Text(); !strings.EqualFold(effect, "Allow") && !strings.EqualFold(effect, "Deny") {
		return errors.New(`needs an Effect of "Allow" or "Deny"`)
	}
	for _, name := range []string{"Action", "Resource", "Principal"} {
		if statement.Field(name).Exists() && statement.Field("Not"+name).Exists() {
			return fmt.Errorf("has both %[1]s and Not%[1]s", name)
		}
	}
	if condition := statement.Field("Condition"); condition.Exists() && !condition.IsObject() {
		return errors.New("has a Condition that is not an object")
	}
	return nil
}
