package bind

import (
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

var operationPattern = regexp.MustCompile(`^[A-Za-z0-9*]+$`)

// checkLimits refuses a pattern that matches no operation, or only those that an earlier one has taken.
func checkLimits(service *model.Service, cfg *config.Config) error {
	unclaimed := slices.Sorted(maps.Keys(service.Operations))
	for index, limit := range cfg.Limits {
		pos := cfg.Pos.In("limits", strconv.Itoa(index))
		if len(limit.Operations) == 0 || !(limit.Rate > 0) || math.IsInf(limit.Rate, 0) || limit.Burst < 1 {
			return pos.Errorf("a limit needs operations, a rate above 0 and a burst of at least 1")
		}
		for _, pattern := range limit.Operations {
			before := len(unclaimed)
			if operationPattern.MatchString(pattern) {
				unclaimed = slices.DeleteFunc(unclaimed, func(operation string) bool {
					matched, _ := path.Match(pattern, operation) // The pattern has just been checked.
					return matched
				})
			}
			if len(unclaimed) == before {
				return pos.In("operations", pattern).
					Errorf("%q matches no operation that is still without a limit%s", pattern, suggest.Hint(pattern, unclaimed))
			}
		}
	}
	return nil
}

func bindAwaits(service *Service, cfg *config.Config) error {
	for index, await := range cfg.Awaits {
		if await.What == "" || await.Code == "" || len(await.Messages) == 0 {
			return cfg.Pos.In("awaits", strconv.Itoa(index)).Errorf("an entry of awaits needs what, code and messages")
		}
	}
	for _, kind := range service.Kinds {
		kind.Awaits = cfg.Awaits
	}
	return nil
}

func bindProtocol(service *Service, cfg *config.Config) error {
	if cfg.Protocol == "" {
		return nil
	}
	service.JSONVersion = map[string]string{"awsJson1_0": "10", "awsJson1_1": "11"}[cfg.Protocol]
	switch {
	case service.JSONVersion == "":
		return cfg.Pos.In("protocol").Errorf("protocol is awsJson1_0 or awsJson1_1, and not %q", cfg.Protocol)
	case service.Model.CBORSchema == "":
		return cfg.Pos.In("protocol").Errorf("protocol is for a service whose SDK speaks CBOR, and this one's does not")
	}
	return nil
}
