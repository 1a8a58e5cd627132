package testports

import (
	"net"
	"runtime"
	"testing"
)

func listen(t *testing.T, address string) string {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestAReservedPortGoesOnlyToAServerThatNamesIt(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems may hand out a port in TIME_WAIT")
	}
	// Unreserved, about one port in four would come up again.
	reserved := map[string]bool{}
	for range 100 {
		address, err := Reserve()
		if err != nil || reserved[address] {
			t.Fatalf("got %q, %v; want a new address", address, err)
		}
		reserved[address] = true
	}
	for range 2000 {
		if address := listen(t, "127.0.0.1:0"); reserved[address] {
			t.Fatalf("%s was given to a server that asked for any port", address)
		}
	}
	for address := range reserved {
		listen(t, address)
	}
}
