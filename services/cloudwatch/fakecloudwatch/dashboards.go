package fakecloudwatch

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"
)

// Recorded by LocalStack, test_dashboard_lifecycle: the ARN has no region.
func (f *Fake) dashboardARN(name string) *string {
	return new("arn:" + f.Partition() + ":cloudwatch::" + f.Account + ":dashboard/" + name)
}

func (f *Fake) PutDashboard(
	_ context.Context, in *cloudwatch.PutDashboardInput,
) (*cloudwatch.PutDashboardOutput, error) {
	// Assumed: the body loses its spaces.
	var body bytes.Buffer
	if err := json.Compact(&body, []byte(*in.DashboardBody)); err != nil {
		return nil, &types.DashboardInvalidInputError{Message: new("The field DashboardBody must be a valid JSON object")}
	}
	f.dashboards[*in.DashboardName] = body.String()
	f.tagIfNew(*f.dashboardARN(*in.DashboardName), in.Tags)
	// API reference, PutDashboard: a body with faults that are only warned of is stored.
	out := &cloudwatch.PutDashboardOutput{DashboardValidationMessages: []types.DashboardValidationMessage{}}
	var members map[string]json.RawMessage
	err := json.Unmarshal(body.Bytes(), &members)
	for _, name := range names(members) {
		if name != "widgets" {
			out.DashboardValidationMessages = append(out.DashboardValidationMessages,
				types.DashboardValidationMessage{DataPath: new("/" + name), Message: new("It will be ignored")})
		}
	}
	return out, err
}

func (f *Fake) GetDashboard(
	_ context.Context, in *cloudwatch.GetDashboardInput,
) (*cloudwatch.GetDashboardOutput, error) {
	body, exists := f.dashboards[*in.DashboardName]
	if !exists {
		return nil, &types.DashboardNotFoundError{Message: new("Dashboard " + *in.DashboardName + " does not exist")}
	}
	return &cloudwatch.GetDashboardOutput{
		DashboardName: in.DashboardName, DashboardArn: f.dashboardARN(*in.DashboardName), DashboardBody: &body,
	}, nil
}

func (f *Fake) ListDashboards(
	context.Context, *cloudwatch.ListDashboardsInput,
) (*cloudwatch.ListDashboardsOutput, error) {
	out := &cloudwatch.ListDashboardsOutput{DashboardEntries: []types.DashboardEntry{}}
	for _, name := range names(f.dashboards) {
		entry := types.DashboardEntry{DashboardName: &name, DashboardArn: f.dashboardARN(name)}
		out.DashboardEntries = append(out.DashboardEntries, entry)
	}
	return out, nil
}

func (f *Fake) DeleteDashboards(
	_ context.Context, in *cloudwatch.DeleteDashboardsInput,
) (*cloudwatch.DeleteDashboardsOutput, error) {
	for _, name := range in.DashboardNames {
		delete(f.dashboards, name)
		delete(f.tags, *f.dashboardARN(name))
	}
	return &cloudwatch.DeleteDashboardsOutput{}, nil
}
