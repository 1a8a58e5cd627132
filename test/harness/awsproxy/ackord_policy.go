package awsproxy

import (
	"maps"
	"slices"
)

// DeniedToAckord says which of the matching calls the services' policies for the ackord command do not allow.
func (p *Proxy) DeniedToAckord(services []string, match Match) ([]string, error) {
	all := &policy{needs: map[string][]string{}}
	for _, service := range services {
		one, err := loadPolicy(service, "ackord")
		if err != nil {
			return nil, err
		}
		maps.Copy(all.needs, one.needs)
		all.allowed = append(all.allowed, one.allowed...)
	}
	var denied []string
	for _, record := range p.Calls(match) {
		if record.Service == "sts" {
			continue
		}
		lack, err := all.lacks(&record.Call)
		if err != nil {
			return nil, err
		} else if lack != "" {
			denied = append(denied, lack)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(denied))), nil
}
