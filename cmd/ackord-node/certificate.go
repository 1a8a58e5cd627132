package main

import (
	"context"
	"crypto/tls"
	"crypto/x509/pkix"
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// certificate is that of the kubelet API: from files, from a signer of the cluster, or else signed by itself.
// client-go's certificate manager is not used: it names its requests csr-*, which EKS does not issue
// (aws/containers-roadmap#2079).
type certificate struct {
	options
	selfSigned tls.Certificate
	issued     atomic.Pointer[tls.Certificate]
}

func newCertificate(o options) (*certificate, error) {
	c := &certificate{options: o}
	chain, key, err := cert.GenerateSelfSignedCertKey(o.Node, []net.IP{net.ParseIP(o.nodeIP)}, nil)
	if err == nil {
		c.selfSigned, err = tls.X509KeyPair(chain, key)
	}
	if err == nil {
		_, err = c.get(nil)
	}
	return c, err
}

// get reads the files for each connection, so a renewed certificate needs no restart.
func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if c.certFile != "" {
		pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
		return &pair, err
	}
	if issued := c.issued.Load(); issued != nil {
		return issued, nil
	}
	return &c.selfSigned, nil
}

func (c *certificate) awaitsSigner() bool { return c.signer != "" && c.issued.Load() == nil }

// keepRenewing asks for a new certificate whenever half the life of the last has passed.
func (c *certificate) keepRenewing(ctx context.Context, client kubernetes.Interface) {
	for backOff := time.Second; ctx.Err() == nil; {
		pause := backOff
		if issued, err := c.request(ctx, client); err != nil {
			slog.Error("cannot get the node's certificate, and will try again", "signer", c.signer, "error", err)
			backOff = min(2*backOff, 10*time.Minute)
		} else {
			c.issued.Store(&issued)
			pause, backOff = max(time.Until(issued.Leaf.NotAfter)/2, time.Minute), time.Second
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

// request approves its own request, since each new pod of the provider has a new address and needs one.
func (c *certificate) request(ctx context.Context, client kubernetes.Interface) (none tls.Certificate, _ error) {
	keyPEM, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return none, err
	}
	key, err := keyutil.ParsePrivateKeyPEM(keyPEM)
	if err != nil {
		return none, err
	}
	// The signer kubernetes.io/kubelet-serving takes no other subject.
	subject := &pkix.Name{CommonName: "system:node:" + c.Node, Organization: []string{"system:nodes"}}
	text, err := cert.MakeCSR(key, subject, nil, []net.IP{net.ParseIP(c.nodeIP)})
	if err != nil {
		return none, err
	}
	requests := client.CertificatesV1().CertificateSigningRequests()
	request, err := requests.Create(ctx, &certificatesv1.CertificateSigningRequest{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "ackord-node-"},
		Spec: certificatesv1.CertificateSigningRequestSpec{
			Request: text, SignerName: c.signer,
			Usages: []certificatesv1.KeyUsage{certificatesv1.UsageDigitalSignature, certificatesv1.UsageServerAuth},
		},
	}, metav1.CreateOptions{})
	if err != nil {
		return none, err
	}
	name := request.Name
	request.Status.Conditions = []certificatesv1.CertificateSigningRequestCondition{
		{Type: certificatesv1.CertificateApproved, Status: corev1.ConditionTrue, Reason: "NodeServing"},
	}
	if _, err := requests.UpdateApproval(ctx, name, request, metav1.UpdateOptions{}); err != nil {
		return none, err
	}
	err = wait.PollUntilContextTimeout(ctx, 250*time.Millisecond, time.Minute, false,
		func(ctx context.Context) (_ bool, err error) {
			request, err = requests.Get(ctx, name, metav1.GetOptions{})
			return err == nil && len(request.Status.Certificate) > 0, err
		})
	if err != nil {
		return none, fmt.Errorf("CertificateSigningRequest %s was not issued: %w", name, err)
	}
	return tls.X509KeyPair(request.Status.Certificate, keyPEM)
}
