package inventory

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/memorydb/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

func judgeDefault(isDefault bool, listed *parts.Listed) {
	if isDefault {
		listed.Unfit = "it is one of AWS's defaults"
	}
}

func judgeSubnetGroup(_ context.Context, _ *call, group types.SubnetGroup, listed *parts.Listed) {
	judgeDefault(convert.OneOf(group.Name, "default"), listed)
}

func judgeParameterGroup(_ context.Context, _ *call, group types.ParameterGroup, listed *parts.Listed) {
	judgeDefault(strings.HasPrefix(convert.Value(group.Name), "default."), listed)
}

func judgeUser(_ context.Context, _ *call, user types.User, listed *parts.Listed) {
	judgeDefault(convert.OneOf(user.Name, "default"), listed)
}

func judgeACL(_ context.Context, _ *call, acl types.ACL, listed *parts.Listed) {
	judgeDefault(convert.OneOf(acl.Name, "open-access"), listed)
}

func judgeSnapshot(_ context.Context, _ *call, snapshot types.Snapshot, listed *parts.Listed) {
	if convert.OneOf(snapshot.Source, "automated", "system") {
		listed.Unfit = "it is an automated snapshot, which AWS removes"
	}
}
