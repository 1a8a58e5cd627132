package taskdefinition

import (
	"cmp"
	"context"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ecs/apis/v1alpha1"
)

// The values of environment variables are sensitive, so adoption and import write only their names.
// A variable that spec lists with no value keeps the one that it has.

// valueIn returns a variable's value in a container; nil if it has none.
func valueIn(containers []api.ContainerDefinition, container, variable *string) *string {
	for _, c := range containers {
		for _, v := range c.Environment {
			if convert.Fits(container, c.Name) && convert.Value(v.Name) == convert.Value(variable) {
				return v.Value
			}
		}
	}
	return nil
}

func lacksValue(v api.KeyValuePair) bool { return v.Value == nil }

// hideValues shows only the values that spec gives. It also shows the variables with none, which ECS does not keep.
func hideValues(desired, observed *api.TaskDefinitionSpec) {
	for i := range observed.ContainerDefinitions {
		container := &observed.ContainerDefinitions[i]
		for _, wanted := range desired.ContainerDefinitions {
			for _, v := range convert.Where(wanted.Environment, lacksValue) {
				if convert.Fits(wanted.Name, container.Name) &&
					valueIn(observed.ContainerDefinitions, container.Name, v.Name) == nil {
					container.Environment = append(container.Environment, v)
				}
			}
		}
		for j, v := range container.Environment {
			if valueIn(desired.ContainerDefinitions, container.Name, v.Name) == nil {
				container.Environment[j].Value = nil
			}
		}
	}
}

// keepValues carries values from the object's revision into the next. It refuses to lose one that only another
// container, or a deregistered revision, has.
func keepValues(ctx context.Context, c *call, next op) error {
	if !slices.ContainsFunc(c.Spec.ContainerDefinitions, func(container api.ContainerDefinition) bool {
		return slices.ContainsFunc(container.Environment, lacksValue)
	}) {
		return next(ctx, c)
	}
	last, err := lastContainers(ctx, c)
	if err != nil {
		return err
	}
	for _, container := range c.Spec.ContainerDefinitions {
		for i, v := range container.Environment {
			switch kept := valueIn(last, container.Name, v.Name); {
			case v.Value != nil:
			case kept != nil && c.ARN != "":
				container.Environment[i].Value = kept
			case valueIn(last, nil, v.Name) != nil:
				return parts.Invalidf("the variable %q of the container %q has no value to keep, since the container is new "+
					`or its revision was deregistered; give it a value, or ""`,
					convert.Value(v.Name), convert.Value(container.Name))
			}
		}
	}
	return next(ctx, c)
}

// lastContainers returns those of the object's revision or, in a create, of the newest deregistered one.
func lastContainers(ctx context.Context, c *call) ([]api.ContainerDefinition, error) {
	arn := c.ARN
	if arn == "" {
		arns, err := revisions(ctx, c, types.TaskDefinitionStatusInactive)
		if err != nil || len(arns) == 0 {
			return nil, err
		}
		arn = arns[0]
	}
	reply, err := c.Client.DescribeTaskDefinition(ctx, &sdk.DescribeTaskDefinitionInput{TaskDefinition: &arn})
	if err != nil || reply.TaskDefinition == nil {
		return nil, cmp.Or(err, parts.ErrEmptyReply)
	}
	return convert.Slice(reply.TaskDefinition.ContainerDefinitions, containerDefinitionFromSDK), nil
}
