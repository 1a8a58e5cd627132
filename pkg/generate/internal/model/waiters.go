package model

import "encoding/json"

// readWaiters leaves out waiters whose operation no longer exists.
func readWaiters(path string, svc *Service) ([]*Waiter, error) {
	var file struct {
		Waiters map[string]struct {
			Operation string `json:"operation"`
			Acceptors []struct {
				State    string          `json:"state"`
				Matcher  string          `json:"matcher"`
				Argument string          `json:"argument"`
				Expected json.RawMessage `json:"expected"`
			} `json:"acceptors"`
		} `json:"waiters"`
	}
	if err := readOptionalJSON(path, &file); err != nil {
		return nil, err
	}
	var waiters []*Waiter
	for _, name := range sortedKeys(file.Waiters) {
		from := file.Waiters[name]
		w := &Waiter{Name: name, Operation: exported(from.Operation)}
		if svc.Operations[w.Operation] == nil {
			continue
		}
		for _, a := range from.Acceptors {
			var expected string
			if json.Unmarshal(a.Expected, &expected) != nil {
				expected = string(a.Expected)
			}
			w.Acceptors = append(w.Acceptors, Acceptor{State: a.State, Matcher: a.Matcher, Argument: a.Argument, Expected: expected})
		}
		waiters = append(waiters, w)
	}
	return waiters, nil
}
