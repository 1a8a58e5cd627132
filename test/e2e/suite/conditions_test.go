package suite

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestCheckConditions(t *testing.T) {
	condition := func(conditionType string, status metav1.ConditionStatus, reason, message string, generation int64) metav1.Condition {
		return metav1.Condition{Type: conditionType, Status: status, Reason: reason, Message: message, ObservedGeneration: generation}
	}
	type list = []metav1.Condition
	ready, synced := condition(Ready, "True", "Synced", "", 2), condition(Synced, "True", "Synced", "", 2)
	failing, unsynced := condition(Ready, "False", "AWSError", "create: denied", 2), condition(Synced, "False", "AWSError", "", 2)
	denied := condition(Terminal, "True", "AWSError", "denied", 2)

	for name, test := range map[string]struct {
		conditions list
		want       string
	}{
		"no status yet":         {},
		"ready":                 {conditions: list{ready, synced, condition(Advisory, "True", "Tags", "sent as text", 2)}},
		"failing":               {conditions: list{failing, unsynced, denied}},
		"Ready alone":           {list{ready}, "must be present"},
		"disagreement":          {list{ready, unsynced}, "Ready is True but"},
		"no generation":         {list{condition(Ready, "True", "Synced", "", 0), synced}, "observedGeneration 0"},
		"two generations":       {list{condition(Ready, "True", "Synced", "", 1), synced}, "differ in observedGeneration"},
		"ready beside an error": {list{ready, synced, denied}, "True beside"},
		"an error left False":   {list{failing, unsynced, condition(Recoverable, "False", "", "", 2)}, "not True"},
		"cause left out":        {list{failing, unsynced, condition(Terminal, "True", "AWSError", "other", 2)}, "lacks the cause"},
		"no message":            {list{condition(Ready, "False", "Busy", "", 2), unsynced}, "no message"},
		"wrong reason":          {list{condition(Ready, "True", "Creating", "", 2), synced}, `reason "Creating"`},
		"repeated":              {list{ready, synced, synced}, "twice"},
	} {
		err := checkConditions(test.conditions, 2)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}
