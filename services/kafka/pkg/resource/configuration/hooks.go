package configuration

import (
	"context"
	"regexp"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/kafka"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// noticeAbsence is needed because MSK calls the ARN of a missing configuration a bad request.
func noticeAbsence(ctx context.Context, c *call, next op) error {
	err := next(ctx, c)
	if parts.HasMessage(err, "BadRequestException", "Configuration ARN does not exist") {
		return parts.ErrNotFound
	}
	return err
}

// layout matches the start of a line, with the blank lines before it and the spaces around its first equals sign.
var layout = regexp.MustCompile(`(?m)^\s*([^=\s]*)[ \t]*(=?)[ \t]*`)

// ignoreLayout keeps white space from making a revision, which clusters would have to restart for.
func ignoreLayout(c *call, revision *sdk.DescribeConfigurationRevisionOutput) error {
	if revision.Revision == nil && revision.ServerProperties == nil {
		return parts.ErrEmptyReply
	}
	plain := func(properties []byte) string {
		return strings.TrimSpace(layout.ReplaceAllString(strings.ReplaceAll(string(properties), "\r\n", "\n"), "$1 $2"))
	}
	if want := c.Desired.ServerProperties; want != nil && plain(want) == plain(c.Observed.ServerProperties) {
		c.Observed.ServerProperties = want
	}
	return nil
}
