package bind

import (
	"slices"
	"strings"
)

// bindExcludes accepts only what a write could carry beside the field: AWS's values for others are never sent with it.
func (d *Draft) bindExcludes(policy *Policy) error {
	policy.Excludes = d.config.Fields[policy.Path].Excludes
	for _, path := range policy.Excludes {
		pos := policy.Pos.In("excludes", path)
		if d.SpecPaths()[path] == nil || path == policy.Path || strings.ContainsAny(path+policy.Path, "[{") {
			return pos.Errorf("%s must be another field of spec, and neither may lie within a list or a map", path)
		}
		step := d.Kind.UpdateOf(topOf(policy.Path))
		if step == nil || step.Write == nil || !slices.Contains(slices.Concat(step.Fields, step.Always), topOf(path)) {
			return pos.Errorf("no step sends both %s and %s", policy.Path, path)
		}
	}
	return nil
}

func topOf(path string) string { return strings.Join(strings.Split(path, ".")[:2], ".") }
