package protocol

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

// Bootstrap is what user data tells the agent. Nothing in it lets its reader command the agent.
type Bootstrap struct {
	// PodUID comes first, since its key marks the line in user data.
	PodUID string `json:"ackordPod"`
	Port   int    `json:"port"`
	// ProviderKey is the public key that the provider has for this pod alone.
	ProviderKey ed25519.PublicKey `json:"providerKey"`
	// Token vouches for the key that the agent makes. It is worthless once the provider has recorded that key.
	Token []byte `json:"token"`
	// User, if set, is the account that runs every process.
	User string `json:"user,omitempty"`
}

// ParseBootstrap reads the file that user data writes, or the user data itself.
func ParseBootstrap(text []byte) (Bootstrap, error) {
	var b Bootstrap
	start := bytes.Index(text, []byte(`{"ackordPod"`))
	if start < 0 {
		return b, errors.New(`it has no line that starts with {"ackordPod"`)
	}
	if err := json.NewDecoder(bytes.NewReader(text[start:])).Decode(&b); err != nil {
		return b, err
	}
	if !filepath.IsLocal(b.PodUID) || len(b.ProviderKey) != ed25519.PublicKeySize || len(b.Token) == 0 {
		return b, errors.New("it lacks a valid ackordPod, providerKey or token")
	}
	return b, nil
}

// Keys are the provider's for one pod. They are derived, so a restarted provider has the same.
type Keys struct {
	Provider ed25519.PrivateKey
	Token    []byte
}

// DeriveKeys returns a pod's keys, which tell nothing of the root key or of another pod's.
func DeriveKeys(root []byte, podUID string) Keys {
	return Keys{
		Provider: ed25519.NewKeyFromSeed(sign(root, []byte("provider key "+podUID))),
		Token:    sign(root, []byte("token "+podUID)),
	}
}

// Bootstrap returns what the pod's agent is to be told.
func (k Keys) Bootstrap(podUID string, port int, user string) Bootstrap {
	public := k.Provider.Public().(ed25519.PublicKey)
	return Bootstrap{PodUID: podUID, Port: port, ProviderKey: public, Token: k.Token, User: user}
}

// AgentTLS admits the pod's provider alone.
func AgentTLS(b Bootstrap, key ed25519.PrivateKey) (*tls.Config, error) {
	own, err := certificate(key, hex.EncodeToString(sign(b.Token, key.Public().(ed25519.PublicKey))))
	return &tls.Config{
		MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{own}, ClientAuth: tls.RequireAnyClientCert,
		VerifyConnection: func(state tls.ConnectionState) error {
			if !b.ProviderKey.Equal(state.PeerCertificates[0].PublicKey) {
				return errors.New("the client does not have this pod's key")
			}
			return nil
		},
	}, err
}

// ProviderTLS admits an agent whose key the pod's token vouches for, and whose fingerprint accept takes.
func ProviderTLS(keys Keys, accept func(fingerprint string) error) (*tls.Config, error) {
	own, err := certificate(keys.Provider, "provider")
	return &tls.Config{
		MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{own},
		InsecureSkipVerify: true, // There is no authority: VerifyConnection checks the key itself.
		VerifyConnection: func(state tls.ConnectionState) error {
			peer := state.PeerCertificates[0]
			key, ok := peer.PublicKey.(ed25519.PublicKey)
			voucher, _ := hex.DecodeString(peer.Subject.CommonName) // What is not hex fails the comparison.
			if !ok || !hmac.Equal(voucher, sign(keys.Token, key)) {
				return errors.New("the server is not this pod's agent")
			}
			return accept(fmt.Sprintf("sha256:%x", sha256.Sum256(key)))
		},
	}, err
}

func sign(key, text []byte) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write(text)
	return mac.Sum(nil)
}

// certificate only carries a key through TLS. Neither side looks at its dates.
func certificate(key ed25519.PrivateKey, name string) (tls.Certificate, error) {
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: time.Now(), NotAfter: time.Now().AddDate(10, 0, 0),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}
