package placement

import (
	"errors"
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ackord/ackord/pkg/runtime/internal/options"
)

func TestAnObjectNamesItsSelector(t *testing.T) {
	now := time.Now()
	for _, c := range []struct {
		object, namespace, binding string
		older, off                 bool
		noPolicy, newPolicy        bool
		want, fault                string
	}{
		{object: "role-selector=s1", binding: "check", want: roleOne + "second"},
		{object: "role-selector=s1", binding: "check.shop", want: roleOne + "second"},
		{object: "role-selector=s1", binding: "check.other", fault: "ValidatingAdmissionPolicyBinding check does not exist"},
		{object: "role-selector=s1", binding: "check", older: true, fault: "role-confirmed=uid"},
		{object: "role-selector=s1 role-confirmed=earlier", binding: "check", older: true, fault: "role-confirmed=uid"},
		{object: "role-selector=s1 role-confirmed=uid", binding: "check", older: true, want: roleOne + "second"},
		{object: "role-selector=s1", binding: "check", noPolicy: true, fault: "ValidatingAdmissionPolicy check does not exist"},
		{object: "role-selector=s1 role-confirmed=uid", binding: "check", newPolicy: true, fault: "role-confirmed=policy"},
		{object: "role-selector=s1 role-confirmed=policy", binding: "check", newPolicy: true, want: roleOne + "second"},
		{object: "role-selector=s2", binding: "check", fault: "does not match"},
		{object: "role-selector=s3", binding: "check", fault: "does not exist"},
		{binding: "check", fault: "must name"},
		{namespace: "team-id=blue", binding: "check", fault: "must name"},
		{namespace: "owner-account-id=" + one, binding: "check", fault: "must name"},
		{object: "role-selector=s1", namespace: "team-id=blue", binding: "check", want: roleOne + "second"},
		{object: "role-selector=s1", namespace: "owner-account-id=" + two, binding: "check", fault: "is not in account"},
		{object: "role-selector=s1", namespace: "endpoint-url=https://127.0.0.1", binding: "check", fault: "signed"},
		{object: "role-selector=s1", off: true, fault: "s0 and s1"},
	} {
		r := rules{"toys", &options.Options{EnableCARM: true, RequesterPolicy: "check"}}
		if c.off {
			r.options.RequesterPolicy = ""
		}
		from := cluster("{}", "arn: "+roleOne+"second", "namespaceSelector: {names: [other]}")
		from.bindings = func() ([]*metav1.PartialObjectMetadata, error) {
			return []*metav1.PartialObjectMetadata{{ObjectMeta: metav1.ObjectMeta{Name: c.binding, UID: "uid", CreationTimestamp: metav1.NewTime(now)}}}, nil
		}
		from.policy = func() ([]*metav1.PartialObjectMetadata, error) {
			policy := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{UID: "policy"}}
			if c.noPolicy {
				return nil, nil
			} else if c.newPolicy {
				policy.CreationTimestamp = metav1.NewTime(now.Add(time.Minute))
			}
			return []*metav1.PartialObjectMetadata{policy}, nil
		}
		subject := widget(c.object, c.namespace)
		if !c.older {
			subject.Object.SetCreationTimestamp(metav1.NewTime(now))
		}
		choice, err := r.choose(subject.essentials(), from)
		check(t, fmt.Sprintf("%+v", c), choice.Role.ARN, err, c.want, c.fault)
	}
}

func TestAnUncheckedNameGrantsNothing(t *testing.T) {
	r, from := rules{"toys", &options.Options{}}, cluster("{}", "namespaceSelector: {names: [other]}")
	choice, err := r.choose(widget("role-selector=s0", ""), from)
	check(t, "the one that matches", choice.Selector, err, "s0", "")
	choice, err = r.choose(widget("role-selector=s1", ""), from)
	check(t, "another", choice.Selector, err, "", "not an IAMRoleSelector that matches")
	choice, err = r.choose(widget("role-selector=s0", ""), cluster())
	check(t, "none", choice.Selector, err, "", "not an IAMRoleSelector that matches")
}

func TestUnreadableBindingsGiveNoRole(t *testing.T) {
	unreadable, from := errors.New("unreadable"), cluster("{}")
	from.bindings = func() ([]*metav1.PartialObjectMetadata, error) { return nil, unreadable }
	if _, err := (rules{"toys", &options.Options{RequesterPolicy: "check"}}).choose(widget("role-selector=s0", ""), from); !errors.Is(err, unreadable) {
		t.Errorf("got %v", err)
	}
}
