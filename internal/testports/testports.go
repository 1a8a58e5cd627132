// Package testports finds loopback ports for the servers that tests start.
package testports

import (
	"errors"
	"io"
	"net"
	"net/url"

	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// Reserve returns an address that nothing listens on. A server may take seconds to bind it, while
// other tests ask for any free port, so it is left in TIME_WAIT: for a minute Linux gives it only
// to a server that names it and sets SO_REUSEADDR, as Go's and Python's do.
func Reserve() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return "", err
	}
	defer client.Close()
	accepted, err := listener.Accept()
	if err != nil {
		return "", err
	}
	// The side that closes first is the one that waits.
	if err := accepted.Close(); err != nil {
		return "", err
	}
	_, err = io.ReadAll(client)
	return listener.Addr().String(), err
}

// ControlPlane returns an etcd and an API server, not yet started, on reserved ports.
func ControlPlane() (envtest.ControlPlane, error) {
	clients, clientsErr := Reserve()
	peers, peersErr := Reserve()
	secure, secureErr := Reserve()
	if err := errors.Join(clientsErr, peersErr, secureErr); err != nil {
		return envtest.ControlPlane{}, err
	}
	etcd, apiServer := &envtest.Etcd{URL: &url.URL{Scheme: "http", Host: clients}}, &envtest.APIServer{}
	etcd.Configure().Set("listen-peer-urls", "http://"+peers)
	var err error
	apiServer.Address, apiServer.Port, err = net.SplitHostPort(secure)
	return envtest.ControlPlane{Etcd: etcd, APIServer: apiServer}, err
}
