// Package kubeauth guards the node's endpoint as a kubelet in webhook mode does: a client certificate or a token
// says who calls, and the API server says whether they may use nodes/proxy.
// virtual-kubelet's nodeutil does the same, but links the API server's options and etcd's client to do it.
package kubeauth

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

// mostTokenReviews bounds what strangers can cost. The API server brings a certificate, and is never held up by it.
const mostTokenReviews = 32

var errBusy = errors.New("too many tokens are being checked")

// Guard admits callers to one node.
type Guard struct {
	Client kubernetes.Interface
	Node   string
	// ClientCAFile, if set, replaces the authority that the API server publishes.
	ClientCAFile string

	tokenReviews atomic.Int32

	mu     sync.Mutex
	roots  *x509.CertPool
	readAt time.Time
}

// Wrap refuses anonymous callers, and fails closed. The server must ask for client certificates.
func (g *Guard) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, err := g.authenticate(r)
		if errors.Is(err, errBusy) {
			w.Header().Set("Retry-After", "1")
			http.Error(w, err.Error(), http.StatusTooManyRequests)
			return
		} else if user == nil {
			slog.Warn("refused a caller", "from", r.RemoteAddr, "error", err)
			http.Error(w, "Unauthorized", http.StatusUnauthorized)
			return
		}
		verb := verbOf(r)
		switch allowed, err := g.authorize(r.Context(), user, verb); {
		case err != nil:
			slog.Error("could not authorize a caller", "user", user.Username, "error", err)
			http.Error(w, "Authorization error", http.StatusInternalServerError)
		case !allowed:
			text := fmt.Sprintf("Forbidden (user=%s, verb=%s, resource=nodes, subresource=proxy)", user.Username, verb)
			http.Error(w, text, http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// verbOf takes a WebSocket's GET for a create, so that the right to read is not one to run commands.
func verbOf(r *http.Request) string {
	if r.Method == http.MethodGet && r.Header.Get("Upgrade") == "" {
		return "get"
	}
	return "create"
}

func (g *Guard) authenticate(r *http.Request) (user *authenticationv1.UserInfo, err error) {
	if r.TLS != nil && len(r.TLS.PeerCertificates) > 0 {
		if user, err = g.holderOf(r.Context(), r.TLS.PeerCertificates); user != nil {
			return user, nil
		}
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return nil, err
	}
	defer g.tokenReviews.Add(-1)
	if g.tokenReviews.Add(1) > mostTokenReviews {
		return nil, errBusy
	}
	review := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}
	review, err = g.Client.AuthenticationV1().TokenReviews().Create(r.Context(), review, metav1.CreateOptions{})
	if err != nil || !review.Status.Authenticated {
		return nil, err
	}
	return &review.Status.User, nil
}

func (g *Guard) holderOf(ctx context.Context, chain []*x509.Certificate) (*authenticationv1.UserInfo, error) {
	roots, err := g.authority(ctx)
	if err != nil {
		return nil, err
	}
	options := x509.VerifyOptions{
		Roots: roots, Intermediates: x509.NewCertPool(), KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	for _, link := range chain[1:] {
		options.Intermediates.AddCert(link)
	}
	subject := chain[0].Subject
	if _, err := chain[0].Verify(options); err != nil || subject.CommonName == "" {
		return nil, err
	}
	groups := append([]string{"system:authenticated"}, subject.Organization...)
	return &authenticationv1.UserInfo{Username: subject.CommonName, Groups: groups}, nil
}

// authority is read again after a minute, since it may be rotated.
func (g *Guard) authority(ctx context.Context) (*x509.CertPool, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if time.Since(g.readAt) > time.Minute {
		text, err := g.readAuthority(ctx)
		if err != nil {
			return nil, fmt.Errorf("reading the clients' certificate authority: %w", err)
		}
		g.roots, g.readAt = x509.NewCertPool(), time.Now()
		g.roots.AppendCertsFromPEM(text)
	}
	return g.roots, nil
}

func (g *Guard) readAuthority(ctx context.Context) ([]byte, error) {
	if g.ClientCAFile != "" {
		return os.ReadFile(g.ClientCAFile)
	}
	published, err := g.Client.CoreV1().ConfigMaps(metav1.NamespaceSystem).
		Get(ctx, "extension-apiserver-authentication", metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	return []byte(published.Data["client-ca-file"]), nil
}

func (g *Guard) authorize(ctx context.Context, user *authenticationv1.UserInfo, verb string) (bool, error) {
	spec := authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: verb, Version: "v1", Resource: "nodes", Subresource: "proxy", Name: g.Node,
		},
	}
	for key, values := range user.Extra {
		spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	review, err := g.Client.AuthorizationV1().SubjectAccessReviews().
		Create(ctx, &authorizationv1.SubjectAccessReview{Spec: spec}, metav1.CreateOptions{})
	return err == nil && review.Status.Allowed, err
}
