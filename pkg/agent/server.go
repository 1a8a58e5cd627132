package agent

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/ackord/ackord/pkg/agent/launch"
	"github.com/ackord/ackord/pkg/agent/logs"
	"github.com/ackord/ackord/pkg/agent/protocol"
)

// Serve answers the provider until ctx ends, and then stops the pod within its grace period.
func Serve(
	ctx context.Context, listener net.Listener, bootstrap protocol.Bootstrap, stateDir string, launcher launch.Launcher,
) error {
	// The folder is the pod's, so an image that was made from a used instance passes no key on.
	dir, err := filepath.Abs(filepath.Join(stateDir, bootstrap.PodUID))
	if err != nil {
		return err
	}
	if err := makeFolders(dir, nil); err != nil {
		return err
	}
	key, err := loadKey(filepath.Join(dir, "key"))
	if err != nil {
		return err
	}
	tlsConfig, err := protocol.AgentTLS(bootstrap, key)
	if err != nil {
		return err
	}
	p := newPod(dir, bootstrap.User, launcher)
	mux := http.NewServeMux()
	mux.HandleFunc("PUT "+protocol.PathPod, p.serveStart)
	mux.HandleFunc("GET "+protocol.PathStatus, p.serveStatus)
	mux.HandleFunc("POST "+protocol.PathStop, p.serveStop)
	mux.HandleFunc("GET "+protocol.PathLogs, p.serveLogs)
	mux.HandleFunc("POST "+protocol.PathExec, p.serveExec)
	server := &http.Server{
		Handler: mux, TLSConfig: tlsConfig, ReadHeaderTimeout: 30 * time.Second,
		HTTP2: &http.HTTP2Config{SendPingTimeout: time.Minute},
	}
	// The server closes first: processes that exit cleanly at a shutdown must not pass for a pod that succeeded.
	defer p.shutDown()
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.ServeTLS(listener, "", ""); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// loadKey makes the agent's key at its first start. The key never leaves the machine.
func loadKey(path string) (ed25519.PrivateKey, error) {
	seed, err := os.ReadFile(path)
	if len(seed) != ed25519.SeedSize {
		seed = make([]byte, ed25519.SeedSize)
		rand.Read(seed)
		err = writeDurably(path, seed)
	}
	return ed25519.NewKeyFromSeed(seed), err
}

func writeDurably(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

func (p *pod) serveStart(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var spec protocol.Pod
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&spec); err != nil {
		p.failUnstarted("Unsupported", "The agent cannot read the pod, and may be older than ackord-node: "+err.Error())
		return
	}
	p.start(spec)
}

func (p *pod) serveStatus(w http.ResponseWriter, r *http.Request) {
	status, changed := p.snapshot()
	if r.FormValue("after") == strconv.Itoa(status.Version) {
		select {
		case <-changed:
		case <-r.Context().Done():
		case <-time.After(protocol.StatusHold):
		}
		status, _ = p.snapshot()
	}
	_ = json.NewEncoder(w).Encode(status) // The provider asks again.
}

func (p *pod) serveStop(w http.ResponseWriter, r *http.Request) {
	grace, err := time.ParseDuration(r.FormValue("grace"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	p.stop(grace)
}

func (p *pod) serveLogs(w http.ResponseWriter, r *http.Request) {
	file, err := p.logOf(r.FormValue("container"), r.FormValue("previous") == "true")
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	choose := func(records []byte) []byte {
		if lines, err := strconv.Atoi(r.FormValue("lines")); err == nil {
			records = logs.LastLines(records, lines)
		}
		if size, err := strconv.Atoi(r.FormValue("bytes")); err == nil && size > 0 {
			records = logs.LastBytes(records, size)
		}
		return records
	}
	if file.Copy(r.Context(), flusher{w}, choose, r.FormValue("follow") == "true") != nil {
		panic(http.ErrAbortHandler) // So that a part is not taken for the whole.
	}
}

func (p *pod) logOf(name string, previous bool) (*logs.File, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c := p.containers[name]
	switch {
	case c == nil || c.log == nil:
		return nil, fmt.Errorf("container %q has not started", name)
	case !previous || c.status.BackOff > 0:
		return c.log, nil
	case c.previousLog == nil:
		return nil, fmt.Errorf("container %q has no previous run", name)
	}
	return c.previousLog, nil
}

type flusher struct{ w http.ResponseWriter }

func (f flusher) Write(data []byte) (int, error) {
	n, err := f.w.Write(data)
	return n, errors.Join(err, http.NewResponseController(f.w).Flush())
}
