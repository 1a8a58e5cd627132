package render

import "strings"

// Absent returns the test that a reply describes nothing; empty if the read has none.
func (o operation) Absent() string {
	var tests []string
	for _, member := range o.AbsentWithout {
		unset := `""`
		if member.Pointer {
			unset = "nil"
		}
		tests = append(tests, "resource."+member.Name+" == "+unset)
	}
	return strings.Join(tests, " && ")
}
