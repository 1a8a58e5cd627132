package diagnosis

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/outcome"
)

// offeredLine matches the lines that messages offer, and captures the purpose, the command, and the kind and the
// namespace that it is about. Values are plain, or quoted for a shell.
var offeredLine = regexp.MustCompile(strings.NewReplacer(
	"OBJECT", `(\w+\.[\w.]+) \w[\w.-]* -n ([\w-]+)`, "KEY", `\w[\w./-]*`, "VALUE", `(?:[\w./:@+-]|'[^']*'|\\')+`,
).Replace(`^([^:]+): (kubectl (?:(?:edit|delete) OBJECT|annotate OBJECT (?:KEY-|--overwrite(?: KEY=VALUE)+)|` +
	`edit namespace ([\w-]+)|apply --server-side --force-conflicts -f services/\w+/helm/crds/))$`))

// splitCommands takes the commands out of a message. A message may quote AWS, and AWS whoever wrote a tag, so a
// command about anything but the object's kind, its namespace or our CRDs stays mere text.
func (e *Entry) splitCommands(message string) (string, []Command) {
	isForeign := func(word string) bool { return word != "" && word != e.kind.qualified() && word != e.Namespace }
	var lines []string
	var commands []Command
	for line := range strings.SplitSeq(message, "\n") {
		offer := offeredLine.FindStringSubmatch(line)
		if offer != nil && !slices.ContainsFunc(offer[3:], isForeign) {
			commands = append(commands, Command{offer[1], offer[2]})
		} else {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n"), commands
}

// kubectl returns a command on an entry that exists, whose name therefore needs no quotes.
func (e *Entry) kubectl(purpose, verb string, words ...string) Command {
	command := append([]string{"kubectl", verb, e.kind.qualified(), e.Name.Name, "-n", e.Namespace}, words...)
	return Command{purpose, strings.Join(command, " ")}
}

var listControllers = Command{
	"To see which controllers run", "kubectl get deployments --all-namespaces --selector services.k8s.aws/controller",
}

// advise returns the commands that go on from a root cause.
func (g *graph) advise(e *Entry) []Command {
	switch {
	case !e.object.Exists():
		return adviseOnStandIn(e)
	case e.Reason == reasonCycle && !e.Deleting:
		return []Command{e.kubectl("If that lasts, to take a reference out until they are Ready", "edit")}
	case e.Reason == outcome.ReasonDeletionBlocked:
		// These come first, since they lose nothing.
		var commands []Command
		for _, referrer := range g.referrersOf(e) {
			if !referrer.Deleting && len(commands) < 3 && strings.Contains(e.Message, "is in use by ") {
				commands = append(commands, referrer.kubectl("To take the reference out of "+referrer.String(), "edit"))
			}
		}
		if commands = append(commands, e.Commands...); len(commands) > 0 {
			return commands
		}
	case len(e.Commands) > 0:
		return e.Commands
	}

	edit := e.kubectl("To correct the object", "edit")
	retry := e.kubectl("Once the cause is mended, to try again now", "annotate", "--overwrite",
		annotation.ReconcileNow+"="+g.Now.UTC().Format(time.RFC3339))
	switch {
	case e.Reason == outcome.ReasonPaused:
		return []Command{e.kubectl("To go on", "annotate", annotation.Paused+"-")}
	case e.Reason == outcome.ReasonPreview:
		return []Command{e.kubectl("To see what it would do", "get", "-o", "jsonpath='{.status.preview}'")}
	case e.Reason == reasonTerminating:
		return []Command{e.kubectl("To see what else holds it", "describe")}
	case e.State == Progressing && e.Deleting:
		return []Command{e.kubectl("To wait for it", "wait", "--for=delete", "--timeout=1h")}
	case e.State == Progressing:
		return []Command{e.kubectl("To wait for it", "wait", "--for=condition="+e.awaitedCondition(), "--timeout=1h")}
	case e.Service == "", slices.Contains(mendedByAnEdit, e.Reason):
		return []Command{edit}
	case slices.Contains(mendedInTheNamespace, e.Reason):
		return []Command{{"To see the namespace's settings", "kubectl describe namespace " + e.Namespace}, edit, retry}
	case e.Reason == outcome.ReasonAWSError:
		return []Command{retry, e.kubectl("If AWS refuses a value, to correct it", "edit")}
	}
	return []Command{retry}
}

var (
	mendedByAnEdit = []string{
		outcome.ReasonInvalidSpec, outcome.ReasonWaitingForReference, outcome.ReasonDifferencePersists,
		outcome.ReasonPolicyDenied, outcome.ReasonNotFound, "Conflict", "Terminal",
	}
	mendedInTheNamespace = []string{outcome.ReasonTargetChanged, outcome.ReasonTargetUnresolved, outcome.ReasonUnsupported}
)

// awaitedCondition allows for ACK's controllers, not all of which set Ready.
func (e *Entry) awaitedCondition() string {
	if e.object.Get("status.observedGeneration").Exists() {
		return "Ready"
	}
	return "ACK.ResourceSynced"
}

// adviseOnStandIn quotes names, since a spec may give any text for one.
func adviseOnStandIn(e *Entry) []Command {
	waiter, namespace := e.waiters[0], " -n "+annotation.Quote(e.Namespace)
	rename := waiter.kubectl("To name another in "+waiter.String(), "edit")
	switch {
	case e.Reason == reasonNoReport:
		return []Command{listControllers, {"To see whether it has left an Event",
			"kubectl events -n " + waiter.Namespace + " --for " + waiter.kind.qualified() + "/" + waiter.Name.Name}}
	case e.Reason == reasonNoCRD:
		return []Command{listControllers}
	case e.Reason == reasonForbidden:
		return []Command{{"To check your rights", "kubectl auth can-i list " + e.kind.qualified() + namespace}}
	case e.Service != "":
		list := "kubectl get " + e.kind.qualified() + namespace
		return []Command{{"Apply its manifest. To see which there are", list}, rename}
	case strings.HasPrefix(e.Message, "it cannot be read"):
		return []Command{{"To see the roles that the controllers have there", "kubectl get rolebindings" + namespace}}
	}
	kind, name := strings.ToLower(e.Kind), " "+annotation.Quote(e.Name.Name)
	if e.Reason != reasonMissing {
		return []Command{{"To correct it", "kubectl edit " + kind + name + namespace}, rename}
	}
	if e.Kind == secretKind {
		kind += " generic"
	}
	create := "kubectl create " + kind + name + namespace
	for _, key := range slices.Compact(slices.Sorted(slices.Values(e.keys))) {
		create += " --from-literal=" + annotation.Quote(key) + `="${` + variableFor(key) + `:?}"`
	}
	return []Command{{"To create it, from variables of your shell", create}, rename}
}

var notInVariable = regexp.MustCompile(`[^A-Z0-9]+`)

// variableFor names a shell variable for a key. The ending keeps it from being one that is set already, such as USER.
func variableFor(key string) string {
	return strings.TrimLeft(notInVariable.ReplaceAllString(strings.ToUpper(key), "_")+"_VALUE", "0123456789_")
}
