package fakelambda

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
)

type statement struct {
	Sid, Effect      string
	Principal        json.RawMessage
	Action, Resource string
	Condition        map[string]map[string]string `json:",omitempty"`
}

func (s *statement) require(operator, key, value string) {
	if value == "" {
		return
	}
	if s.Condition[operator] == nil {
		s.Condition[operator] = map[string]string{}
	}
	s.Condition[operator][key] = value
}

var accountID = regexp.MustCompile(`^\d{12}$`)

// Recorded by LocalStack, test_add_lambda_permission_fields: how each sort of principal is stored.
func principalOf(text string) (json.RawMessage, error) {
	switch {
	case text == "*":
		return json.RawMessage(`"*"`), nil
	case strings.HasSuffix(text, ".amazonaws.com"):
		return fmt.Appendf(nil, `{"Service":%q}`, text), nil
	case accountID.MatchString(text):
		return fmt.Appendf(nil, `{"AWS":"arn:aws:iam::%s:root"}`, text), nil
	case strings.HasPrefix(text, "arn:"):
		return fmt.Appendf(nil, `{"AWS":%q}`, text), nil
	}
	// Recorded by LocalStack, test_permission_exceptions.
	return nil, invalid("The provided principal was invalid. Please check the principal and try again.")
}

// Reported in hashicorp/terraform-provider-aws#5154: Lambda refuses a write that meets another to the same function.
// Assumed: so it does a change to the policy.
func (f *Fake) refuseConcurrentUpdate() error {
	if f.ConcurrentUpdates == 0 {
		return nil
	}
	f.ConcurrentUpdates--
	return conflict("The function could not be updated due to a concurrent update operation.")
}

// Deny adds a statement that AddPermission cannot write.
// API reference, PutResourcePolicy: a function's policy can also be written as a whole.
func (f *Fake) Deny(function, id string) error {
	attached, arn, err := f.findAttachments(&function, nil)
	if err == nil {
		attached.statements = append(attached.statements, statement{
			Sid: id, Effect: "Deny", Principal: json.RawMessage(`"*"`), Action: "lambda:InvokeFunction", Resource: arn,
		})
	}
	return err
}

// AddPermission writes one statement.
// Recorded by LocalStack, test_add_lambda_permission_fields: the conditions' operators, and the case of their keys.
func (f *Fake) AddPermission(_ context.Context, in *lambda.AddPermissionInput) (*lambda.AddPermissionOutput, error) {
	attached, arn, err := f.findAttachments(in.FunctionName, in.Qualifier)
	if err != nil {
		return nil, err
	}
	if err := f.refuseConcurrentUpdate(); err != nil {
		return nil, err
	}
	// Recorded by LocalStack, test_permission_exceptions: a statement cannot be overwritten.
	if slices.ContainsFunc(attached.statements, func(s statement) bool { return s.Sid == *in.StatementId }) {
		return nil, conflict("The statement id (%s) provided already exists.", *in.StatementId)
	}
	s := statement{
		Sid: *in.StatementId, Effect: "Allow", Action: *in.Action, Resource: arn, Condition: map[string]map[string]string{},
	}
	if s.Principal, err = principalOf(*in.Principal); err != nil {
		return nil, err
	}
	s.require("ArnLike", "AWS:SourceArn", aws.ToString(in.SourceArn))
	s.require("StringEquals", "AWS:SourceAccount", aws.ToString(in.SourceAccount))
	s.require("StringEquals", "aws:PrincipalOrgID", aws.ToString(in.PrincipalOrgID))
	s.require("StringEquals", "lambda:FunctionUrlAuthType", string(in.FunctionUrlAuthType))
	s.require("StringEquals", "lambda:EventSourceToken", aws.ToString(in.EventSourceToken))
	// Reported in go-to-k/cdkd#711: this one is a Bool, in quotes.
	if in.InvokedViaFunctionUrl != nil {
		s.require("Bool", "lambda:InvokedViaFunctionUrl", strconv.FormatBool(*in.InvokedViaFunctionUrl))
	}
	attached.statements = append(attached.statements, s)
	text, err := json.Marshal(s)
	return &lambda.AddPermissionOutput{Statement: new(string(text))}, err
}

// GetPolicy finds nothing once the last statement has gone.
// Recorded by LocalStack, test_remove_multi_permissions.
func (f *Fake) GetPolicy(_ context.Context, in *lambda.GetPolicyInput) (*lambda.GetPolicyOutput, error) {
	attached, _, err := f.findAttachments(in.FunctionName, in.Qualifier)
	if err != nil || len(attached.statements) == 0 {
		return nil, errNoResource
	}
	list, err := json.Marshal(attached.statements)
	policy := fmt.Sprintf(`{"Version":"2012-10-17","Id":"default","Statement":%s}`, list)
	return &lambda.GetPolicyOutput{Policy: &policy}, err
}

// RemovePermission needs the statement to be there.
// Recorded by LocalStack, test_remove_multi_permissions.
func (f *Fake) RemovePermission(
	_ context.Context, in *lambda.RemovePermissionInput,
) (*lambda.RemovePermissionOutput, error) {
	attached, _, err := f.findAttachments(in.FunctionName, in.Qualifier)
	if err != nil {
		return nil, err
	}
	if err := f.refuseConcurrentUpdate(); err != nil {
		return nil, err
	}
	index := slices.IndexFunc(attached.statements, func(s statement) bool { return s.Sid == *in.StatementId })
	if index < 0 {
		return nil, notFound("Statement %s is not found in resource policy.", *in.StatementId)
	}
	attached.statements = slices.Delete(attached.statements, index, index+1)
	return &lambda.RemovePermissionOutput{}, nil
}
