package suite

import "github.com/ackord/ackord/test/harness/awsproxy"

// Equal ends the test if a value is not the wanted one.
func Equal[T comparable](s *Simulation, got, want T) {
	s.T.Helper()
	if got != want {
		s.T.Fatalf("got %v, want %v", got, want)
	}
}

// WantSent requires that exactly n of the controllers' calls of an operation contain a text.
func (s *Simulation) WantSent(operation, text string, n int) {
	s.T.Helper()
	s.WantCalls(awsproxy.Match{Operation: operation, Contains: text}, n)
}
