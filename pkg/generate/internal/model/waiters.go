package model

import "encoding/json"

type apiWaiter struct {
	Operation string        `json:"operation"`
	Acceptors []apiAcceptor `json:"acceptors"`
}

type apiAcceptor struct {
	State    string          `json:"state"`
	Matcher  string          `json:"matcher"`
	Argument string          `json:"argument"`
	Expected json.RawMessage `json:"expected"`
}

// readWaiters leaves out waiters whose operation no longer exists.
func readWaiters(api *apiModel, svc *Service) ([]*Waiter, error) {
	file := struct {
		Waiters map[string]apiWaiter `json:"waiters"`
	}{api.waiters}
	if err := readCompanion(api, "waiters-2.json", &file); err != nil {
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
