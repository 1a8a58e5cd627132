package account

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/config"
)

// CacheSize bounds the places and sessions that are kept. One that is dropped is made again when needed.
const CacheSize = 4096

// Place is where to work, and as whom. Each empty field stands for the controller's own.
type Place struct {
	Region, Endpoint string
	Role             Role
}

// PlaceError reports a place that the controller's credentials can never reach.
type PlaceError struct{ message string }

func (e *PlaceError) Error() string { return e.message }

// In returns the account at a place, with working credentials if they are a role's.
// It returns the same pointer for as long as the place is cached.
func (s *Source) In(ctx context.Context, place Place) (*Account, error) {
	own, err := s.Get(ctx)
	if err != nil {
		return nil, err
	}
	place.Region = cmp.Or(place.Region, own.Region)
	account, err := s.cached(own, place)
	if err == nil && place.Role.ARN != "" {
		// A refusal by STS must show before a create is begun, not as that create's unknown outcome.
		_, err = account.Config.Credentials.Retrieve(ctx)
	}
	if err != nil {
		return nil, err
	}
	return account, nil
}

func (s *Source) cached(own *Account, place Place) (*Account, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if account, ok := s.places.Get(place); ok {
		return account.(*Account), nil
	}
	if place.Region != own.Region && !inPartition(place.Region, own.Partition) {
		return nil, &PlaceError{fmt.Sprintf("the region %s is outside the partition %s, which the controller's credentials belong to", place.Region, own.Partition)}
	}
	account := &Account{ID: own.ID, Region: place.Region, Partition: own.Partition, Config: own.Config.Copy()}
	account.Config.Region = place.Region
	if place.Endpoint != "" {
		account.Config.BaseEndpoint = aws.String(place.Endpoint)
		// Clients prefer the first source that has an endpoint, and --aws-endpoint-url is one.
		account.Config.ConfigSources = append([]any{config.LoadOptions{BaseEndpoint: place.Endpoint}}, own.Config.ConfigSources...)
	}
	if place.Role.ARN != "" {
		role, err := arn.Parse(place.Role.ARN)
		if err != nil || role.Partition != own.Partition {
			return nil, &PlaceError{fmt.Sprintf("the role %s is outside the partition %s, which the controller's credentials belong to", place.Role.ARN, own.Partition)}
		}
		account.ID, account.Config.Credentials = role.AccountID, s.session(own, place.Role)
	}
	s.places.Add(place, account)
	return account, nil
}

// regionPrefixes tells the regions of these partitions. AWS judges those of any other.
var regionPrefixes = map[string]string{"aws-cn": "cn-", "aws-us-gov": "us-gov-"}

func inPartition(region, partition string) bool {
	for name, prefix := range regionPrefixes {
		if strings.HasPrefix(region, prefix) != (partition == name) {
			return false
		}
	}
	return true
}
