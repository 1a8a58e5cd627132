package agent_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ackord/ackord/pkg/agent"
	"github.com/ackord/ackord/pkg/agent/launch"
	"github.com/ackord/ackord/pkg/agent/protocol"
	"github.com/ackord/ackord/pkg/node/agentclient"
)

var keys = protocol.DeriveKeys([]byte("root"), "pod")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, bootstrap protocol.Bootstrap, launcher launch.Launcher) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	dir, done := t.TempDir(), make(chan error)
	go func() { done <- agent.Serve(t.Context(), listener, bootstrap, dir, launcher) }()
	t.Cleanup(func() { must(t, <-done) })
	return listener.Addr().String()
}

func dial(t *testing.T, address string, keys protocol.Keys, fingerprint string) *agentclient.Client {
	client, err := agentclient.New(address, keys, fingerprint)
	must(t, err)
	return client
}

func start(t *testing.T, pod protocol.Pod, launcher launch.Launcher) *agentclient.Client {
	t.Parallel()
	client := dial(t, serve(t, keys.Bootstrap("pod", 0, ""), launcher), keys, "")
	must(t, client.Start(t.Context(), pod))
	return client
}

func await(t *testing.T, client *agentclient.Client, holds func(protocol.Status) bool) (status protocol.Status) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	for !holds(status) {
		next, err := client.Status(ctx, status.Version)
		if ctx.Err() != nil {
			t.Fatalf("%v; the last status is %+v", err, status)
		} else if err == nil {
			status = next
		}
	}
	return status
}

func shell(name, script string) []protocol.Container {
	return []protocol.Container{{Name: name, Command: []string{"sh", "-c"}, Args: []string{script}}}
}

func TestEachSideAdmitsOnlyThePodsKeys(t *testing.T) {
	other := protocol.DeriveKeys([]byte("root"), "other")
	bootstrap := keys.Bootstrap("pod", 0, "")
	address, first := serve(t, bootstrap, nil), ""
	for _, c := range []struct {
		name, address string
		keys          protocol.Keys
		admitted      bool
	}{
		{"the pod's provider", address, keys, true},
		{"a restarted provider", address, protocol.DeriveKeys([]byte("root"), "pod"), true},
		{"a reader of user data as provider", address, protocol.Keys{Provider: other.Provider, Token: keys.Token}, false},
		{"a reader of user data as agent", serve(t, bootstrap, nil), keys, false},
	} {
		client := dial(t, c.address, c.keys, first)
		if _, err := client.Status(t.Context(), 0); (err == nil) != c.admitted {
			t.Errorf("%s: %v", c.name, err)
		}
		first = client.Fingerprint()
	}
	bootstrap.Token = other.Token
	if _, err := dial(t, serve(t, bootstrap, nil), keys, "").Status(t.Context(), 0); err == nil {
		t.Error("an agent with another pod's token is trusted")
	}
}

func TestAFailedInitContainerEndsAPodThatNeverRestarts(t *testing.T) {
	pod := protocol.Pod{InitContainers: shell("init", "exit 4"), Containers: shell("main", "true")}
	client := start(t, pod, launch.Processes{})
	status := await(t, client, protocol.Status.Finished)
	if status.Phase != protocol.Failed || status.Containers["init"].Run.ExitCode != 4 || len(status.Containers) != 1 {
		t.Errorf("%+v", status)
	}
}

func TestOnFailureRestartsUntilASuccess(t *testing.T) {
	main := shell("main", "test -e ran || { touch ran; exit 1; }")
	main[0].WorkingDir = t.TempDir()
	client := start(t, protocol.Pod{RestartPolicy: protocol.RestartOnFailure, Containers: main}, launch.Processes{})
	status := await(t, client, protocol.Status.Finished)
	if status.Phase != protocol.Succeeded || status.Containers["main"].Restarts != 1 {
		t.Errorf("%+v", status)
	}
}

func TestAProcessThatIgnoresSIGTERMIsKilledAfterTheGracePeriod(t *testing.T) {
	main := shell("main", "trap '' TERM; touch up; sleep 600")
	main[0].WorkingDir = t.TempDir()
	main[0].Readiness = &protocol.Probe{
		Action: protocol.Action{Exec: []string{"test", "-e", "up"}}, Period: 50 * time.Millisecond, Timeout: time.Minute,
	}
	main[0].PreStop = &protocol.Action{Exec: []string{"touch", "stopping"}}
	client := start(t, protocol.Pod{RestartPolicy: protocol.RestartAlways, Containers: main}, launch.Processes{})
	await(t, client, func(s protocol.Status) bool { return s.Containers["main"].Ready })
	must(t, client.Stop(t.Context(), time.Hour))
	await(t, client, func(s protocol.Status) bool {
		_, err := os.Stat(filepath.Join(main[0].WorkingDir, "stopping"))
		return err == nil && !s.Containers["main"].Ready
	})
	must(t, client.Stop(t.Context(), 0))
	if status := await(t, client, protocol.Status.Finished); status.Containers["main"].Run.ExitCode != 137 {
		t.Errorf("%+v", status)
	}
}

func TestAFailedLivenessProbeRestartsTheContainer(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	main := shell("main", "exec sleep 600")
	listens := protocol.Action{TCPAddress: server.Listener.Addr().String()}
	main[0].Startup = &protocol.Probe{Action: listens, Timeout: time.Minute}
	main[0].Liveness = &protocol.Probe{Action: protocol.Action{URL: server.URL}, Timeout: time.Minute, FailureThreshold: 3}
	client := start(t, protocol.Pod{RestartPolicy: protocol.RestartAlways, Containers: main}, launch.Processes{})
	status := await(t, client, func(s protocol.Status) bool { return s.Containers["main"].Restarts > 0 })
	if got := status.Containers["main"].Unhealthy; got != "Liveness probe failed: HTTP status 404" {
		t.Error(got)
	}
}

func TestAMountNeverReplacesTheMachinesFiles(t *testing.T) {
	main, file := shell("main", "true"), filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	main[0].Mounts = []protocol.Mount{{Volume: "v", Path: filepath.Dir(file)}}
	client := start(t, protocol.Pod{Containers: main, Volumes: []protocol.Volume{{Name: "v"}}}, launch.Processes{})
	if status := await(t, client, protocol.Status.Finished); !strings.Contains(status.Message, "has files there") {
		t.Errorf("%+v", status)
	}
	_, err := os.Stat(file)
	must(t, err)
}

func TestAPodCannotLeaveItsProfilesUser(t *testing.T) {
	for want, container := range map[string]protocol.Container{
		"not that of the profile's user": {RunAsUser: new(int64(0))},
		"may not write in":               {Mounts: []protocol.Mount{{Volume: "v", Path: filepath.Join(t.TempDir(), "v")}}},
	} {
		if os.Getuid() != 0 && container.Mounts != nil {
			continue // Only root's agent can run a process as another user.
		}
		client := dial(t, serve(t, keys.Bootstrap("pod", 0, "nobody"), nil), keys, "")
		must(t, client.Start(t.Context(), protocol.Pod{Containers: []protocol.Container{container}}))
		if status := await(t, client, protocol.Status.Finished); !strings.Contains(status.Message, want) {
			t.Errorf("%+v", status)
		}
	}
}

func TestAFolderLikeTmpServesAsAnEmptyDirAndAWorkingDirIsMade(t *testing.T) {
	tmp, elsewhere := scratchFolder(t), filepath.Join(t.TempDir(), "cache")
	must(t, os.WriteFile(filepath.Join(tmp, "machine"), nil, 0o600))
	pod := protocol.Pod{
		Volumes:        []protocol.Volume{{Name: "v", Writable: true}},
		InitContainers: shell("init", "echo shared >file"), Containers: shell("main", "cat "+tmp+"/new/file"),
	}
	pod.InitContainers[0].Mounts = []protocol.Mount{{Volume: "v", Path: elsewhere}}
	pod.InitContainers[0].WorkingDir = filepath.Join(elsewhere, "new")
	pod.Containers[0].Mounts = []protocol.Mount{{Volume: "v", Path: tmp}}
	client := start(t, pod, launch.Processes{})
	if status := await(t, client, protocol.Status.Finished); status.Phase != protocol.Succeeded {
		t.Errorf("%+v", status)
	}
}

// scratchFolder is like /tmp. It also lets other users reach the test's other folders.
func scratchFolder(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.Chmod(dir, os.ModeSticky|os.ModePerm))
	must(t, os.Chmod(filepath.Dir(dir), 0o755))
	return dir
}

func TestEveryProcessRunsAsTheUserAndCanUseItsVolumes(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root's agent can run a process as another user")
	}
	nobody, err := user.Lookup("nobody")
	must(t, err)
	for _, c := range []struct {
		profileUser, want string
		container         protocol.Container
	}{
		{"nobody", nobody.Uid + " " + nobody.Gid, protocol.Container{RunAsNonRoot: true}},
		{"", "4321 99", protocol.Container{RunAsUser: new(int64(4321)), RunAsGroup: new(int64(99))}},
	} {
		dir, main := scratchFolder(t), c.container
		main.Name, main.WorkingDir, main.Command = "main", dir+"/work", []string{"sleep", "600"}
		main.Mounts = []protocol.Mount{{Volume: "login", Path: dir + "/login"}}
		main.PostStart = &protocol.Action{Exec: []string{"sh", "-c", "cp ../login/key . && echo $(id -u) $(id -G) >ids"}}
		login := protocol.Volume{Name: "login", Files: []protocol.File{{Path: "key", Mode: 0o400, Data: []byte("key ")}}}
		client := dial(t, serve(t, keys.Bootstrap("pod", 0, c.profileUser), launch.Processes{}), keys, "")
		pod := protocol.Pod{Containers: []protocol.Container{main}, Volumes: []protocol.Volume{login}}
		must(t, client.Start(t.Context(), pod))
		status := await(t, client, func(s protocol.Status) bool { return s.Containers["main"].Ready || s.Finished() })
		if status.Finished() {
			t.Fatalf("%+v", status)
		}
		for _, tty := range []bool{false, true} {
			var output strings.Builder
			_, err := client.Exec(t.Context(), agentclient.Session{Container: "main", TTY: tty, Stdout: &output,
				Command: []string{"sh", "-c", "echo $(cat key ids) $(id -u) $(id -G) >/dev/stdout"}})
			must(t, err)
			if got, want := strings.TrimSpace(output.String()), "key "+c.want+" "+c.want; got != want {
				t.Errorf("with tty %t: got %q, want %q", tty, got, want)
			}
		}
	}
}

type exitWithImage struct{ launch.Processes }

func (l exitWithImage) Launch(c launch.Command) (launch.Process, error) {
	c.Command = []string{"sh", "-c", fmt.Sprint("exit ", c.Image)}
	return l.Processes.Launch(c)
}

func TestTheLauncherCanBeReplaced(t *testing.T) {
	client := start(t, protocol.Pod{Containers: []protocol.Container{{Name: "main", Image: "42"}}}, exitWithImage{})
	if status := await(t, client, protocol.Status.Finished); status.Containers["main"].Run.ExitCode != 42 {
		t.Errorf("%+v", status)
	}
}
