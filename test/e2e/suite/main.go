package suite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ackord/ackord/pkg/runtime/parts"
	"github.com/ackord/ackord/test/harness/awsproxy"
	"github.com/ackord/ackord/test/harness/fake"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
	"github.com/ackord/ackord/test/harness/world"
)

// What the package's tests share. Each part starts when a test first needs it.
var (
	fakes []*fake.Service
	stops []func() error
	// linked holds the services that examples are simulated with.
	linked []parts.Service

	sharedAWS = sync.OnceValues(func() (*moto.Server, error) {
		group, err := process.NewGroup()
		if err != nil {
			return nil, err
		}
		stops = append(stops, group.Close)
		return moto.OnDemand(context.Background(), group, fakes...), nil
	})
	sharedWorld = sync.OnceValues(func() (*world.World, error) {
		w, err := newWorld()
		if err == nil {
			stops = append(stops, w.Stop)
		}
		return w, err
	})
)

// Main is the TestMain of an end-to-end package. It takes the fakes of the services that the tests use, and no
// others, so that a change to another service leaves the package's cached result valid.
func Main(m *testing.M, services ...*fake.Service) {
	if err := connectIfAsked(); err != nil {
		fmt.Fprintln(os.Stderr, "cannot use your own cluster and account:", err)
		os.Exit(2)
	}
	fakes = services
	code := m.Run()
	var err error
	for _, stop := range stops {
		err = errors.Join(err, stop())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "stopping the test world:", err)
		code = 1
	}
	os.Exit(code)
}

// Simulates takes the inventory.Service() of each service in the package's examples. Call it before Main.
func Simulates(services ...parts.Service) { linked = services }

func controllersOf(t *testing.T, example manifestFile) []parts.Service {
	t.Helper()
	var services []parts.Service
	for _, name := range example.services() {
		services = append(services, linkedService(t, name))
	}
	return services
}

func linkedService(t *testing.T, name string) parts.Service {
	t.Helper()
	i := slices.IndexFunc(linked, func(service parts.Service) bool { return service.Name == name })
	if i < 0 {
		t.Fatalf("pass the inventory.Service() of %s to suite.Simulates, in TestMain", name)
	}
	return linked[i]
}

func newWorld() (*world.World, error) {
	server, err := sharedAWS()
	if err != nil {
		return nil, err
	}
	return world.StartOn(server)
}

// needFake keeps a shipped service from being tested on plain moto by mistake.
func needFake(t *testing.T, account *moto.Account, service string) {
	t.Helper()
	dir, _ := world.ServiceDir(service) // Whoever builds the controller reports a missing folder.
	if _, err := os.Stat(filepath.Join(dir, "fake"+service)); err == nil && !account.Fakes.Has(service) {
		t.Fatalf("pass fake%s.Service to suite.Main", service)
	}
}

// closeAccount fails the test for each call that broke the API model or a controller's IAM policy.
func closeAccount(t *testing.T, account *moto.Account) {
	t.Helper()
	account.Close()
	wantAllowed(t, account, awsproxy.FullPolicy, time.Time{})
	for _, problem := range account.Fakes.Problems() {
		t.Error(problem)
	}
	if t.Failed() {
		t.Logf("last AWS writes:%s", lastLines(account.Calls(awsproxy.Match{Writes: true}), 12))
	}
}
