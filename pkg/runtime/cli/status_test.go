package cli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/cli"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

// The command knows the service toys. It does not know games, and farm has no CRDs.
var statusToys = parts.Service{Name: "toys", Kinds: []*parts.Kind{
	{Name: "Bin", Plural: "bins", References: []parts.Reference{
		{Field: "spec.binRefs", Service: "toys", Kind: "Bin", Plural: "bins"},
		{Field: "spec.secretRef", Service: "toys", Kind: "Secret", Plural: "secrets"},
		{Field: "spec.cowRef", Service: "farm", Kind: "Cow", Plural: "cows"},
	}},
	{Name: "Secret", Plural: "secrets"},
}}

// statusServer is an API server that has discovery and lists.
type statusServer struct {
	t       *testing.T
	objects []unstructured.Unstructured
	// denied holds parts of the paths that are forbidden.
	denied []string

	mutex sync.Mutex
	lists []string
}

var statusGroups = map[string][]string{
	"toys.services.k8s.aws": {"Bin", "Secret"}, "games.services.k8s.aws": {"Board", "Token"},
	"services.k8s.aws": {"FieldExport"},
}

func (s *statusServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	reply := func(value any) { _ = json.NewEncoder(w).Encode(value) }
	steps := strings.Split(strings.Trim(r.URL.Path, "/"), "/")
	switch {
	case r.URL.Path == "/api":
		reply(metav1.APIVersions{})
	case r.URL.Path == "/apis":
		list := metav1.APIGroupList{}
		for _, group := range []string{"toys.services.k8s.aws", "games.services.k8s.aws", "services.k8s.aws", "metrics.k8s.io"} {
			list.Groups = append(list.Groups, metav1.APIGroup{
				Name: group, Versions: []metav1.GroupVersionForDiscovery{{GroupVersion: group + "/v1alpha1", Version: "v1alpha1"}},
			})
		}
		reply(list)
	case len(steps) < 3 || statusGroups[steps[1]] == nil || r.Method != http.MethodGet:
		if !strings.Contains(r.URL.Path, "metrics") {
			s.t.Errorf("unexpected: %s %s", r.Method, r.URL)
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	case len(steps) == 3:
		list := metav1.APIResourceList{GroupVersion: steps[1] + "/v1alpha1"}
		for _, kind := range statusGroups[steps[1]] {
			for _, name := range []string{"s", "s/status"} {
				list.APIResources = append(list.APIResources, metav1.APIResource{Name: strings.ToLower(kind) + name, Kind: kind, Namespaced: true})
			}
		}
		reply(list)
	case slices.ContainsFunc(s.denied, func(part string) bool { return strings.Contains(r.URL.Path, part) }):
		w.WriteHeader(http.StatusForbidden)
		reply(metav1.Status{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: "Failure",
			Reason: metav1.StatusReasonForbidden, Code: http.StatusForbidden, Message: "it is forbidden",
		})
	default:
		s.mutex.Lock()
		s.lists = append(s.lists, r.URL.Path)
		s.mutex.Unlock()
		list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "List"}}
		for _, o := range s.objects {
			if strings.ToLower(o.GetKind())+"s" == steps[len(steps)-1] && (len(steps) == 4 || o.GetNamespace() == steps[4]) {
				list.Items = append(list.Items, o)
			}
		}
		reply(list)
	}
}

// add takes a name such as Bin/a or other/Bin/a, and the rest of the object in YAML's flow style.
func (s *statusServer) add(name, spec, status string, metadata ...string) {
	s.t.Helper()
	steps := append([]string{"shop"}, strings.Split(name, "/")...)
	steps = steps[len(steps)-3:]
	var object unstructured.Unstructured
	for group, kinds := range statusGroups {
		if slices.Contains(kinds, steps[1]) {
			text := fmt.Sprintf("{apiVersion: %s/v1alpha1, kind: %s, spec: {%s}, status: {%s}, "+
				"metadata: {generation: 2, namespace: %s, name: %s, %s}}",
				group, steps[1], spec, status, steps[0], steps[2], strings.Join(metadata, ", "))
			if err := yaml.Unmarshal([]byte(text), &object); err != nil {
				s.t.Fatal(err)
			}
		}
	}
	s.objects = append(s.objects, object)
}

func (s *statusServer) run(args ...string) (output string, code int) {
	server := httptest.NewServer(s)
	defer server.Close()
	var text strings.Builder
	code = cli.Run(s.t.Context(), cli.Environment{
		Services: []parts.Service{statusToys}, Out: &text, Err: &text,
		Now: func() time.Time { return time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC) },
	}, slices.Concat(args[:1], []string{"--kubeconfig", os.DevNull, "--server", server.URL, "-n", "shop"}, args[1:]))
	return text.String(), code
}

// want compares the whole page.
func (s *statusServer) want(page string, args ...string) {
	s.t.Helper()
	got, _ := s.run(append([]string{"status"}, args...)...)
	if diff := cmp.Diff(strings.TrimPrefix(page, "\n"), got); diff != "" {
		s.t.Errorf("status %s (-want +got):\n%s\n%s", args, diff, got)
	}
}

// is returns a status as our controllers write it. More conditions are given by type, and are True.
func is(reason, message string, more ...string) string {
	conditions := fmt.Sprintf(`{type: Ready, status: %q, reason: %s, message: %q, observedGeneration: 2}`,
		map[bool]string{true: "True", false: "False"}[reason == "Synced"], reason, message)
	for _, kind := range more {
		conditions += `, {status: "True", type: ` + kind + "}"
	}
	return "observedGeneration: 2, conditions: [" + conditions + "]"
}

func waitsForBins(names ...string) (spec, status string) {
	var clauses []string
	for _, name := range names {
		clauses = append(clauses, "spec.binRefs waits for Bin shop/"+name+", which is not Ready")
	}
	return bins(names...), is("WaitingForReference", strings.Join(clauses, "; "))
}

func (s *statusServer) addWaiting(name string, targets ...string) {
	s.t.Helper()
	spec, status := waitsForBins(targets...)
	s.add(name, spec, status)
}

func bins(names ...string) string {
	return "binRefs: [{from: {name: " + strings.Join(names, "}}, {from: {name: ") + "}}]"
}

var synced = is("Synced", "")

const going = `deletionTimestamp: "2026-01-02T03:00:05Z", finalizers: [finalizers.toys.services.k8s.aws/Bin]`

func TestStatusPutsRootCausesFirst(t *testing.T) {
	s := &statusServer{t: t}
	s.add("Bin/a-slow", "", is("Creating", "AWS is at work"))
	s.add("Bin/b-denied", "", is("AWSError", "AccessDenied", "ACK.Recoverable"))
	s.add("Bin/taken", "",
		is("NotOwned", "it is another's.\nTo adopt it: kubectl annotate bins.toys.services.k8s.aws taken "+
			`-n shop --overwrite services.k8s.aws/adoption-fields='{"id": "it'\''s"}'`, "ACK.Terminal"))
	s.add("Bin/paused", "", is("Paused", "it is paused"))
	s.addWaiting("Bin/both", "taken", "a-slow")
	// It needs only that the paused one exists.
	_, status := waitsForBins("both")
	s.add("Bin/last", bins("both", "paused"), status, "labels: {team: web}")
	s.add("Bin/net", "", synced+", awsID: net-1")
	s.add("Bin/subnet", bins("net"), synced)
	s.add("Bin/machine", bins("net", "subnet"),
		strings.Replace(synced, "}]", "}, {type: ACK.Advisory, message: kept}]", 1))
	s.add("other/Bin/away", "", synced)

	s.want(`
Bin.toys/taken  NotOwned  holds up 2
│   it is another's.
│   To adopt it:
│     kubectl annotate bins.toys.services.k8s.aws taken -n shop --overwrite services.k8s.aws/adoption-fields='{"id": "it'\''s"}'
└── Bin.toys/both  WaitingForReference
    │   spec.binRefs waits for Bin shop/taken, which is not Ready; spec.binRefs waits for Bin shop/a-slow, which is not Ready
    └── Bin.toys/last  WaitingForReference
            spec.binRefs waits for Bin shop/both, which is not Ready

Bin.toys/b-denied  AWSError
    AccessDenied
    Once the cause is mended, to try again now:
      kubectl annotate bins.toys.services.k8s.aws b-denied -n shop --overwrite services.k8s.aws/reconcile-now=2026-01-02T03:04:05Z
    If AWS refuses a value, to correct it:
      kubectl edit bins.toys.services.k8s.aws b-denied -n shop

Bin.toys/paused  Paused
    it is paused
    To go on:
      kubectl annotate bins.toys.services.k8s.aws paused -n shop services.k8s.aws/paused-

Bin.toys/a-slow  Creating  holds up 2
│   AWS is at work
│   To wait for it:
│     kubectl wait bins.toys.services.k8s.aws a-slow -n shop --for=condition=Ready --timeout=1h
└── Bin.toys/both  WaitingForReference  (also shown elsewhere)

Bin.toys/net  Ready  net-1
└── Bin.toys/subnet  Ready
    └── Bin.toys/machine  Ready  uses Bin.toys/net
            Advisory: kept

Ready: 3 of 9. Root causes: 4.
`)
	if len(s.lists) != 5 {
		t.Errorf("want one list of each kind, got %s", s.lists)
	}
	for _, args := range []string{"bin/subnet", "Bins.toys subnet net", "bins.toys.services.k8s.aws/subnet", "aws/subnet"} {
		s.want("Bin.toys/net  Ready  net-1\n└── Bin.toys/subnet  Ready\n\nReady: 2 of 2.\n", strings.Fields(args)...)
	}
	s.want("Bin.toys/away -n other  Ready\n\nReady: 1 of 1.\n", "-A", "bin/away")
	s.want("No AWS objects found in the namespace shop.\n", "board,token")
	s.want("Error: there is no bin/subnt in the namespace shop; did you mean \"subnet\"?\n", "bin/subnt")
	s.want("Error: the cluster has no AWS kind \"bord\"; did you mean \"board\"?\n", "bord")
	s.want("Error: \"bin/\" is not of the form KIND or KIND/NAME\n", "bin/")
	if got, code := s.run("status", "-l", "a in"); code != 1 || !strings.Contains(got, "--selector") {
		t.Errorf("a bad selector gives %d and %s", code, got)
	}
	if got, _ := s.run("__complete", "status", "bin/"); !strings.Contains(got, "bin/subnet\n") ||
		strings.Contains(got, "away") {
		t.Errorf("completion offers %s", got)
	}

	text, code := s.run("status", "-l", "team=web", "-o", "json")
	type entry struct {
		Name, State string
		HoldsUp     int
		WaitsFor    []struct{ Name string }
		Commands    []struct{ Purpose string }
	}
	var report struct{ RootCauses, Objects []entry }
	if err := json.Unmarshal([]byte(text), &report); err != nil || code != 0 {
		t.Fatal(code, err, text)
	}
	const want = "{[{taken failing 2 [] [{To adopt it}]} {paused held 0 [] [{To go on}]} {a-slow progressing 2 [] [{To wait for it}]}] " +
		"[{a-slow progressing 2 [] [{To wait for it}]} {both waiting 0 [{taken} {a-slow}] []} {last waiting 0 [{both}] []} " +
		"{paused held 0 [] [{To go on}]} {taken failing 2 [] [{To adopt it}]}]}"
	if got := fmt.Sprint(report); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// causes returns the lines of the page that name an entry, and requires each text somewhere.
func (s *statusServer) causes(outline string, texts ...string) {
	s.t.Helper()
	page, code := s.run("status")
	var got strings.Builder
	for line := range strings.Lines(page) {
		if fields := strings.Split(strings.TrimLeft(line, "│├└─ "), "  "); len(fields) > 1 && strings.Contains(fields[0], "/") {
			got.WriteString(line)
		}
	}
	if diff := cmp.Diff(strings.TrimPrefix(outline, "\n"), got.String()); diff != "" || code != 0 {
		s.t.Errorf("exit code %d (-want +got):\n%s\n%s", code, diff, page)
	}
	for _, text := range texts {
		if !strings.Contains(page, text) {
			s.t.Errorf("no %q in:\n%s", text, page)
		}
	}
}

func TestStatusFindsWhatIsMissing(t *testing.T) {
	s := &statusServer{t: t}
	waits := func(text string) string { return is("WaitingForReference", text) }
	s.add("Bin/orders", "", synced)
	s.addWaiting("Bin/slip", "ordres")
	s.add("Bin/cow", "cowRef: {from: {name: daisy}}",
		waits("spec.cowRef waits for Cow shop/daisy, which cannot be read: no"))
	s.add("Bin/login", "secretRef: {from: {name: db}}, users: [{password: {name: db, key: pass-word}}]",
		waits("spec.secretRef waits for Secret shop/db, which does not exist; spec.users[].password waits for Secret shop/db, which does not exist"))
	s.add("Bin/mapped", "substitutions: {a: {configMapKeyRef: {name: env, key: a}}, "+
		"b: {objectFieldRef: {service: games, kind: Board, name: chess}}}",
		waits(`$(a) in spec.x, spec.y waits for ConfigMap shop/env, which has no key "a" in its data; `+
			"$(b) in spec.x waits for Board shop/chess, which does not exist"))
	s.add("Bin/valueless", bins("orders"), waits("spec.binRefs waits for Bin shop/orders, which has no status.x"))
	s.add("Bin/far", "binRefs: [{from: {name: base, namespace: other}}]",
		waits("spec.binRefs waits for Bin other/base, which is not Ready"))
	s.add("other/Bin/base", "", is("InvalidSpec", "no", "ACK.Terminal"))
	s.add("other/Bin/unrelated", "", is("InvalidSpec", "no", "ACK.Terminal"))
	s.add("FieldExport/url", "from: {resource: {group: toys.services.k8s.aws, kind: Bin, name: slip}}",
		is("Waiting", "Bin slip is not Ready"))
	s.causes(`
Bin.toys/ordres  Missing  holds up 2
└── Bin.toys/slip  WaitingForReference
    └── FieldExport/url  Waiting
Bin.toys/base -n other  InvalidSpec  holds up 1
└── Bin.toys/far  WaitingForReference
ConfigMap/env  Unusable  holds up 1
└── Bin.toys/mapped  WaitingForReference
Secret/db  Missing  holds up 1
└── Bin.toys/login  WaitingForReference
Cow.farm/daisy  NoCRD  holds up 1
└── Bin.toys/cow  WaitingForReference
Board.games/chess  Missing  holds up 1
└── Bin.toys/mapped  WaitingForReference  (also shown elsewhere)
Secret.toys/db  Missing  holds up 1
└── Bin.toys/login  WaitingForReference  (also shown elsewhere)
Bin.toys/valueless  WaitingForReference
Bin.toys/orders  Ready
`, `did you mean "orders"?`, `kubectl create secret generic db -n shop --from-literal=pass-word="${PASS_WORD_VALUE:?}"`,
		"kubectl edit configmap env -n shop", "install the farm controller",
		"kubectl edit bins.toys.services.k8s.aws base -n other")
}

func TestStatusOfCyclesAndDeletions(t *testing.T) {
	s := &statusServer{t: t}
	s.addWaiting("Bin/a-behind", "egg")
	s.addWaiting("Bin/egg", "hen")
	s.addWaiting("Bin/hen", "egg")
	s.add("Bin/yin", bins("yang"), synced)
	s.add("Bin/yang", bins("yin", "yang"), synced)

	inUse := is("DeletionBlocked", "the resource is in use by others", "ACK.Recoverable")
	s.add("Bin/net", "", inUse, going)
	s.add("Bin/subnet", bins("net"), inUse, going)
	s.add("Bin/machine", bins("subnet"), is("Deleting", "AWS is at work"), going)
	s.add("Bin/key", "", inUse, going)
	s.addWaiting("Bin/user", "key")
	s.add("Bin/released", "", synced, `deletionTimestamp: "2026-01-02T03:00:05Z", finalizers: [example.com/hold]`)
	s.causes(`
Bin.toys/egg  Cycle  holds up 2
├── Bin.toys/a-behind  WaitingForReference
└── Bin.toys/hen  WaitingForReference
    └── Bin.toys/egg  Cycle  (also shown elsewhere)
Bin.toys/key  DeletionBlocked  holds up 1
└── Bin.toys/user  WaitingForReference
Bin.toys/machine  Deleting  holds up 2
└── Bin.toys/subnet  DeletionBlocked
    └── Bin.toys/net  DeletionBlocked
Bin.toys/released  Terminating  for 4m
Bin.toys/yin  Ready  uses Bin.toys/yang
└── Bin.toys/yang  Ready
`, "wait for each other: Bin.toys/egg, Bin.toys/hen", "To take the reference out of Bin.toys/user", "--for=delete", "example.com/hold")
}

func TestStatusOfObjectsThatOurControllersHaveNotReportedOn(t *testing.T) {
	s := &statusServer{t: t}
	s.add("Bin/new", bins("absent"), "observedGeneration: -1")
	s.add("Bin/edited", "", strings.ReplaceAll(synced, "Generation: 2", "Generation: 1"))
	s.add("Bin/mangled", "binRefs: 3", "conditions: 3")
	// The command has no table for these kinds, and ACK's controller writes their conditions.
	s.add("Board/fine", "",
		`conditions: [{type: ACK.ResourceSynced, status: "True", reason: ""}, {type: ACK.Terminal, status: "False"}]`)
	s.add("Board/bad", "", `conditions: [{type: ACK.Terminal, status: "True", message: no such size},
		{type: ACK.ResourceSynced, status: "False", reason: resource is in terminal condition}]`)
	s.add("Board/slow", "", `conditions: [{type: ACK.ResourceSynced, status: "False"}]`)
	s.add("Token/pawn", "moves: [{homeBoardRefs: [{from: {name: bad}}, {from: {name: fine}}]}]",
		`conditions: [{type: ACK.ReferencesResolved, status: Unknown, reason: the referenced resource is not synced yet}]`)
	s.add("Token/rook", "placeRef: {from: {name: gone}}",
		is("WaitingForReference", "spec.placeRef waits for Board shop/gone, which does not exist"))
	s.causes(`
Board.games/bad  Terminal  holds up 1
└── Token.games/pawn  WaitingForReference
Board.games/gone  Missing  holds up 1
└── Token.games/rook  WaitingForReference
Bin.toys/absent  Missing  holds up 1
└── Bin.toys/new  NotSeen
controller/toys  NoReport  holds up 3
├── Bin.toys/edited  Outdated
├── Bin.toys/mangled  NotSeen
└── Bin.toys/new  NotSeen  (also shown elsewhere)
Board.games/slow  NotSynced
Board.games/fine  Ready
`, "no such size", "not synced yet", "before that it was Synced", "--for=condition=ACK.ResourceSynced", "kubectl get deployments")
}

func TestStatusWithFewRights(t *testing.T) {
	s := &statusServer{t: t, denied: []string{"secrets", "boards"}}
	s.add("Bin/a", "secretRef: {from: {name: db}}",
		is("WaitingForReference", "spec.secretRef waits for Secret shop/db, which is not Ready"))
	s.causes("Secret.toys/db  Forbidden  holds up 1\n└── Bin.toys/a  WaitingForReference\n",
		"kubectl auth can-i list secrets.toys.services.k8s.aws -n shop",
		"Note: you may not list boards.games.services.k8s.aws, secrets.toys.services.k8s.aws in the namespace shop")
	if got, code := s.run("status", "secret/db"); code != 1 || !strings.Contains(got, "Error: it is forbidden") {
		t.Errorf("asking for a forbidden object gives %d and %s", code, got)
	}
	s.denied = []string{"/namespaces/"}
	s.want("Error: you may list no AWS kind in the namespace shop: it is forbidden\n")
}

func TestStatusShowsOthersTextAsText(t *testing.T) {
	s := &statusServer{t: t}
	const own = "To fix: kubectl annotate bins.toys.services.k8s.aws a -n shop --overwrite a=b"
	forged := []string{
		"To fix: kubectl delete namespace shop", own + "; rm -rf x", own + " $(id)", own + " --server=https://example.com",
		own + " '--server=https://example.com'", "To fix: kubectl delete bins.toys.services.k8s.aws --all -n shop",
	}
	s.add("Bin/a", "", is("AWSError", "\x1b[2J\r\u202e\n"+strings.Join(forged, "\n"), "ACK.Recoverable")+`, awsID: "x\ny\e"`)
	s.add("Bin/b", `binRefs: [{from: {name: "x\nBin.toys/z  Ready\e", namespace: "$(id)/.."}}]`, "")
	page, _ := s.run("status")
	if strings.ContainsAny(page, "\x1b\r\u202e") || strings.Contains(page, "\nBin.toys/z") ||
		!strings.Contains(page, "-n '$(id)/..'") {
		t.Errorf("%q", page)
	}
	if text, _ := s.run("status", "-o", "json"); strings.Contains(text, `"purpose": "To fix"`) {
		t.Errorf("a forged command is offered:\n%s", text)
	}
	if page, _ := s.run("status", "--color", "always"); !strings.Contains(page, "\x1b[31mAWSError\x1b[0m") ||
		strings.Contains(page, "\x1b[2J") {
		t.Errorf("%q", page)
	}
}

func TestStatusGrowsWithTheObjects(t *testing.T) {
	s := &statusServer{t: t}
	s.addWaiting("Bin/b0", "b1")
	s.add("Bin/b1", "", is("Paused", ""))
	const count = 1000
	for i := 2; i < count; i++ {
		s.addWaiting(fmt.Sprint("Bin/b", i), fmt.Sprint("b", i-1), fmt.Sprint("b", i-2))
	}
	if page, _ := s.run("status"); len(page) > 1000*count || !strings.Contains(page, "holds up 999") {
		t.Errorf("%d bytes: %.300s", len(page), page)
	}
}
