package suite

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The types of condition that tests look at.
const (
	Ready       = "Ready"
	Synced      = "ACK.ResourceSynced"
	Terminal    = "ACK.Terminal"
	Recoverable = "ACK.Recoverable"
	Advisory    = "ACK.Advisory"
)

// checkConditions holds for every status that a controller writes. The status may be of an earlier
// generation, which is why each wait also asks for the current one.
func checkConditions(conditions []metav1.Condition, generation int64) error {
	if len(conditions) == 0 {
		return nil
	}
	ready, synced := meta.FindStatusCondition(conditions, Ready), meta.FindStatusCondition(conditions, Synced)
	if ready == nil || synced == nil {
		return fmt.Errorf("both %s and %s must be present", Ready, Synced)
	}

	var problems []error
	require := func(holds bool, format string, args ...any) {
		if !holds {
			problems = append(problems, fmt.Errorf(format, args...))
		}
	}
	isReady := ready.Status == metav1.ConditionTrue
	require(ready.Status == synced.Status, "Ready is %s but %s is %s", ready.Status, Synced, synced.Status)
	require(ready.ObservedGeneration >= 1 && ready.ObservedGeneration <= generation,
		"Ready has observedGeneration %d at generation %d", ready.ObservedGeneration, generation)
	require(ready.ObservedGeneration == synced.ObservedGeneration, "Ready and %s differ in observedGeneration", Synced)
	require(ready.Reason != "" && isReady == (ready.Reason == "Synced"), "Ready is %s with the reason %q", ready.Status, ready.Reason)
	require(isReady || ready.Message != "", "Ready is %s with no message", ready.Status)

	seen := map[string]bool{}
	for _, c := range conditions {
		require(!seen[c.Type], "%s appears twice", c.Type)
		seen[c.Type] = true
		isError := c.Type == Terminal || c.Type == Recoverable
		if isError || c.Type == Advisory {
			require(c.Status == metav1.ConditionTrue, "%s is present but not True", c.Type)
		}
		if isError {
			require(!isReady, "Ready is True beside %s", c.Type)
			require(strings.Contains(ready.Message, c.Message), "Ready's message lacks the cause in %s", c.Type)
		}
	}
	return errors.Join(problems...)
}
