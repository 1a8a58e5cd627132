package resolve_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate/internal/bind"
	"github.com/ackord/ackord/pkg/generate/internal/resolve/resolvetest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestBadSettingsOfWrites(t *testing.T) {
	service, good := toys.Model(t), toys.Config(t)
	const step, write = "always: [spec.roleARNs]", "operation: ModifyCacheSecurityGroup"
	for _, c := range []struct{ after, added, want string }{
		{"", "awaits: [{what: the role, code: Invalid}]\n", "needs what, code and messages"},
		{step, "\n        companions: [{when: [spec.password]}]", "need when and send"},
		{step, "\n        companions: [{when: [spec.password], send: [spec.kmsKeyID]}]", "spec.kmsKeyID is not a field of this step"},
		{step, "\n        finish: ModifyCacheSecurityGroup", "finish is for a step of one field"},
		{step, "\n        needs: [spec.pasword]", `did you mean "password"?`},
		{step, "\n        needs: [spec.password]", "spec.password is not a field of an earlier update"},
		{step, "\n        replaces: true\n        separable: true",
			"separable needs a step of several fields that does not replace"},
		{"inseparable: [", "[spec.rule], ", "two fields or more"},
		{"inseparable: [[", "spec.due, ", "spec.due is not a field of this step"},
		{"- collection: spec.grants", "\n        ignoreKeyCase: true", "ignoreKeyCase is for a map"},
		{"- collection: spec.grants", "\n        inseparable: [[spec.grants, spec.notes]]", "inseparable"},
		{write, "\n          omit: [Pasword]", `did you mean "Password"?`},
		{write, "\n          omit: [RoleArns]", "must be a single optional value"},
	} {
		if _, err := resolvetest.Resolve(service, strings.Replace(good, c.after, c.after+c.added, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.added, err, c.want)
		}
	}
}

func TestWhichStepsAreSeparable(t *testing.T) {
	service, good := toys.Model(t), toys.Config(t)
	const listed, rest = "always: [spec.roleARNs]", "rest: true"
	for _, c := range []struct {
		kind, after, added string
		want               bool
	}{
		{"API", "", "", true},
		{"Package", "", "", true},
		{"Package", rest, ", separable: false", false},
		{"Package", rest, ", replaces: true", false},
		{"CacheSecurityGroup", "", "", false},
		{"CacheSecurityGroup", listed, "\n        separable: true", true},
	} {
		resolved, err := resolvetest.Resolve(service, strings.Replace(good, c.after, c.after+c.added, 1))
		if err != nil {
			t.Fatal(err)
		}
		index := slices.IndexFunc(resolved.Kinds, func(kind *bind.Kind) bool { return kind.Name == c.kind })
		if got := resolved.Kinds[index].Updates[0].Separable; got != c.want {
			t.Errorf("%s with %q: got %t", c.kind, c.added, got)
		}
	}
}
