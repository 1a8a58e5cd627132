package world

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/ackord/ackord/test/harness/fake"
	"github.com/ackord/ackord/test/harness/kubeproxy"
	"github.com/ackord/ackord/test/harness/moto"
	"github.com/ackord/ackord/test/harness/process"
)

const podControllers = "deployment-controller,replicaset-controller,job-controller,node-lifecycle-controller," +
	"serviceaccount-controller,certificatesigningrequest-signing-controller"

// StartForPods is Start with what a node needs: kube-scheduler, the controllers of workloads, and an API server
// that has a certificate for kubelets and checks theirs, which the signer kubernetes.io/kubelet-serving issues.
func StartForPods(ctx context.Context, fakes ...*fake.Service) (*World, error) {
	w, err := start(true, func(group *process.Group) (*moto.Server, error) { return moto.Start(ctx, group, fakes...) })
	if err != nil {
		return nil, err
	}
	if err := errors.Join(w.CollectGarbage(), w.startScheduler(), w.issueKubeletClient()); err != nil {
		return nil, errors.Join(err, w.Stop())
	}
	return w, nil
}

func (w *World) configureForPods(apiServer *envtest.APIServer) error {
	// envtest turns off the admission of service accounts, which adds a volume to every real pod.
	apiServer.Configure().Disable("disable-admission-plugins").
		Set("kubelet-client-certificate", w.kubeletClient()).Set("kubelet-client-key", w.kubeletClient()).
		Set("kubelet-certificate-authority", w.signer()+".crt")
	if err := w.makeSigner(); err != nil {
		return err
	}
	// The cluster's authority exists only once it has started. The API server reads the file again later.
	certificate, key, err := cert.GenerateSelfSignedCertKey("placeholder", nil, nil)
	if err != nil {
		return err
	}
	return os.WriteFile(w.kubeletClient(), append(certificate, key...), 0o600)
}

func (w *World) signer() string { return filepath.Join(w.group.Dir, "signer") }

func (w *World) makeSigner() error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	authority, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "kubelets"}, key)
	if err != nil {
		return err
	}
	certificateText, certificateErr := cert.EncodeCertificates(authority)
	keyText, keyErr := keyutil.MarshalPrivateKeyToPEM(key)
	return errors.Join(certificateErr, keyErr,
		cert.WriteCert(w.signer()+".crt", certificateText), keyutil.WriteKey(w.signer()+".key", keyText))
}

// podFlags are for kube-controller-manager.
func (w *World) podFlags() []string {
	return []string{
		"--controllers=" + podControllers,
		"--cluster-signing-kubelet-serving-cert-file=" + w.signer() + ".crt",
		"--cluster-signing-kubelet-serving-key-file=" + w.signer() + ".key",
	}
}

func (w *World) kubeletClient() string { return filepath.Join(w.group.Dir, "kubelet-client.pem") }

func (w *World) issueKubeletClient() error {
	user, err := w.User("kube-apiserver-kubelet-client", "system:masters")
	if err != nil {
		return err
	}
	return os.WriteFile(w.kubeletClient(), append(user.CertData, user.KeyData...), 0o600)
}

func (w *World) startScheduler() error {
	path, err := process.FindTool("kube-scheduler")
	if err == nil {
		args := []string{"--kubeconfig=" + w.Kubeconfig, "--leader-elect=false", "--secure-port=0"}
		_, err = w.group.Start(process.Command{Path: path, Args: args})
	}
	return err
}

// User returns a client certificate of the cluster's authority.
func (w *World) User(name string, groups ...string) (*rest.Config, error) {
	user, err := w.cluster.AddUser(envtest.User{Name: name, Groups: groups}, nil)
	if err != nil {
		return nil, err
	}
	return user.Config(), nil
}

// ProxyAs writes a kubeconfig that leads through a new proxy, where requests are made as the user.
func (w *World) ProxyAs(name, kubeconfig string) (*kubeproxy.Proxy, *httptest.Server, error) {
	user, err := w.User(name)
	if err != nil {
		return nil, nil, err
	}
	proxy, err := proxyAs(user)
	if err != nil {
		return nil, nil, err
	}
	server := httptest.NewServer(proxy)
	return proxy, server, writeKubeconfig(kubeconfig, server.URL)
}

// BuildCommand builds one of the mains in cmd/ into bin/test/. sources are the folders that it is made from.
func BuildCommand(ctx context.Context, program string, sources ...string) (string, error) {
	root, err := process.RepoRoot()
	if err != nil {
		return "", err
	}
	for _, source := range append(sources, "go.mod", "internal", "cmd/"+program) {
		if err := visit(filepath.Join(root, source)); err != nil {
			return "", err
		}
	}
	binary := filepath.Join(root, "bin", "test", program)
	return binary, compile(ctx, root, program, binary)
}
