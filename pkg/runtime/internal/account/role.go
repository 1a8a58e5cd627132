package account

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
)

const (
	// sessionLength is the longest that STS grants when one role assumes another.
	sessionLength = time.Hour
	renewalLead   = 5 * time.Minute
	// failureMemory keeps the objects of a role that cannot be assumed from each asking STS.
	failureMemory = 5 * time.Second
)

// Role is one session of an IAM role.
type Role struct {
	ARN, SessionName, ExternalID string
	// Policy is the session policy, if there is one.
	Policy string
}

// session returns the role's credentials, which serve every region. It needs s.mutex held.
func (s *Source) session(own *Account, role Role) aws.CredentialsProvider {
	if credentials, ok := s.sessions.Get(role); ok {
		return credentials.(aws.CredentialsProvider)
	}
	credentials := assume(own.sts, role)
	s.sessions.Add(role, credentials)
	return credentials
}

// assume returns credentials that are renewed before they expire.
func assume(client *sts.Client, role Role) aws.CredentialsProvider {
	provider := stscreds.NewAssumeRoleProvider(client, role.ARN, func(o *stscreds.AssumeRoleOptions) {
		o.RoleSessionName, o.Duration = role.SessionName, sessionLength
		if role.ExternalID != "" {
			o.ExternalID = &role.ExternalID
		}
		if role.Policy != "" {
			o.Policy = &role.Policy
		}
	})
	return aws.NewCredentialsCache(&assumer{arn: role.ARN, provider: provider}, func(o *aws.CredentialsCacheOptions) {
		o.ExpiryWindow, o.ExpiryWindowJitterFrac = renewalLead, 0.5
	})
}

// assumer asks STS for a role's credentials, and repeats a recent failure without asking.
type assumer struct {
	arn      string
	provider aws.CredentialsProvider

	mutex    sync.Mutex
	failure  error
	failedAt time.Time
}

func (a *assumer) Retrieve(ctx context.Context) (aws.Credentials, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if time.Since(a.failedAt) < failureMemory {
		return aws.Credentials{}, a.failure
	}
	// The cache has detached ctx from its callers.
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	credentials, err := a.provider.Retrieve(ctx)
	if err != nil {
		// Only the text is kept, so that STS's error code is never taken for the service's own.
		a.failure, a.failedAt = fmt.Errorf("assuming the role %s: %s", a.arn, err.Error()), time.Now()
		return aws.Credentials{}, a.failure
	}
	return credentials, nil
}
