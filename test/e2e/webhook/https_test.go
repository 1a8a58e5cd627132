package webhook_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/client-go/util/cert"

	"github.com/ackord/ackord/internal/testports"
)

const tooLarge = 4<<20 + 1

func wantTooLargeRefused(s scene, client *http.Client, url string) {
	s.T.Helper()
	s.Eventually(func() error {
		request, err := http.NewRequestWithContext(s.T.Context(), http.MethodPost, url, strings.NewReader(strings.Repeat(" ", tooLarge)))
		s.Must(err)
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusRequestEntityTooLarge {
			return fmt.Errorf("a body past the limit got %s", response.Status)
		}
		return nil
	})
}

func TestServedByTheController(t *testing.T) {
	s := prepare(t)
	const service = "ack-sqs-webhook"
	host, dir := service+"."+s.Namespace+".svc", t.TempDir()
	address, err := testports.Reserve()
	s.Must(err)
	_, port, err := net.SplitHostPort(address)
	s.Must(err)
	issue := func() (chain []byte, mount func()) {
		chain, key, err := cert.GenerateSelfSignedCertKey(host, nil, nil)
		s.Must(err)
		return chain, func() {
			s.Must(os.WriteFile(filepath.Join(dir, "tls.key"), key, 0o600))
			s.Must(os.WriteFile(filepath.Join(dir, "tls.crt"), chain, 0o600))
		}
	}
	first, mountFirst := issue()
	renewed, mountRenewed := issue()
	s.deploy(fmt.Sprintf("secretName: given, port: %s, caBundle: %q", port, string(first)+string(renewed)))
	// No kubelet mounts the Secret, and nothing routes to a pod.
	s.Kubectl("patch", "service", service, "--type=merge", "--patch", "spec: {type: ExternalName, externalName: localhost}")
	s.Controller.Flags["webhook-cert-dir"] = dir
	s.Controller.Flags["webhook-server-addr"] = "127.0.0.1" + s.Controller.Flags["webhook-server-addr"]

	// Neither the controller nor its users wait for the webhook.
	s.Start()
	s.WaitTerminal(s.Apply(review{name: "early", spec: "policy: '['"}.manifest()), "InvalidSpec", "not a policy document")

	mountFirst()
	s.wantEveryReview()
	s.WaitReady(s.Apply(reviews[0].manifest()))

	mountRenewed()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(renewed)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: host, MinVersion: tls.VersionTLS12}}
	defer transport.CloseIdleConnections()
	wantTooLargeRefused(s, &http.Client{Transport: transport}, "https://"+address)
	s.Stop()
}
