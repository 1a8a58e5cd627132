package inventory

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const linkedPath = "/aws-service-role/"

func judgeRole(_ context.Context, _ *call, role types.Role, listed *parts.Listed) {
	switch path := convert.Value(role.Path); {
	case strings.HasPrefix(path, linkedPath):
		listed.Unfit = "it is a service-linked role, which is a kind of its own"
	case strings.HasPrefix(path, "/aws-reserved/"):
		listed.Unfit = "it is reserved for AWS, which manages it"
	}
}

// nameLinkedRole takes the service from the path, and the suffix from the name. Only a user gives a role a suffix.
func nameLinkedRole(_ context.Context, _ *call, role types.Role, listed *parts.Listed) {
	service, isLinked := strings.CutPrefix(strings.TrimSuffix(convert.Value(role.Path), "/"), linkedPath)
	_, suffix, _ := strings.Cut(convert.Value(role.RoleName), "_")
	// The role of a part of a service, such as dynamodb.application-autoscaling, has an underscore of its own.
	short := strings.TrimSuffix(service, ".amazonaws.com")
	if strings.Contains(short, ".") || short == "autoscaling-plans" {
		_, suffix, _ = strings.Cut(suffix, "_")
	}
	listed.Fields["spec.awsServiceName"], listed.Fields["spec.customSuffix"] = service, suffix
	if listed.Ignored = !isLinked; suffix == "" {
		listed.ManagedBy = "the AWS service " + service
	}
}
