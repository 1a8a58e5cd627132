package functions

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
)

// statement is what AddPermission writes. Keys are matched in any letter case, as IAM does.
type statement struct {
	Sid, Action         *string
	Effect              string
	Principal, Resource json.RawMessage
	Condition           struct {
		ArnLike struct {
			SourceARN *string `json:"aws:SourceArn"`
		}
		Bool struct {
			ViaURL *bool `json:"lambda:InvokedViaFunctionUrl,string"`
		}
		StringEquals struct {
			Account  *string `json:"aws:SourceAccount"`
			OrgID    *string `json:"aws:PrincipalOrgID"`
			AuthType *string `json:"lambda:FunctionUrlAuthType"`
			Token    *string `json:"lambda:EventSourceToken"`
		}
	}
}

// principal is one of the two.
type principal struct{ Service, AWS string }

// Permissions returns the statements of a policy, as spec would list them.
func Permissions(document string, desired []api.Permission) ([]api.Permission, error) {
	var policy struct{ Statement []statement }
	if err := json.Unmarshal([]byte(document), &policy); err != nil {
		return nil, err
	}
	var permissions []api.Permission
	for _, s := range policy.Statement {
		equals := s.Condition.StringEquals
		permission := api.Permission{
			StatementID: s.Sid, Action: s.Action, Principal: new(principalOf(s.Principal)),
			SourceARN: s.Condition.ArnLike.SourceARN, InvokedViaFunctionURL: s.Condition.Bool.ViaURL,
			SourceAccount: equals.Account, PrincipalOrgID: equals.OrgID,
			FunctionURLAuthType: equals.AuthType, EventSourceToken: equals.Token,
		}
		for _, wanted := range desired {
			if aws.ToString(wanted.StatementID) == aws.ToString(s.Sid) {
				permission.RevisionID = wanted.RevisionID // A precondition of the call, and no part of the statement.
			}
		}
		permissions = append(permissions, permission)
	}
	return permissions, nil
}

// IsPlain reports whether AddPermission could have written all of a policy. PutResourcePolicy can also deny,
// and takes lists and any condition.
func IsPlain(document string) bool {
	var policy struct {
		Version, ID string
		Statement   []statement
	}
	if !decodesExactly([]byte(document), &policy) {
		return false
	}
	for _, s := range policy.Statement {
		var who principal
		isOne := string(s.Principal) == `"*"` || decodesExactly(s.Principal, &who) && (who.Service == "") != (who.AWS == "")
		if !isOne || s.Effect != "Allow" || s.Sid == nil || s.Action == nil {
			return false
		}
	}
	return true
}

func decodesExactly[T any](text []byte, into *T) bool {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into) == nil
}

func principalOf(raw json.RawMessage) string {
	var who principal
	if json.Unmarshal(raw, &who) != nil {
		return strings.Trim(string(raw), `"`)
	}
	return cmp.Or(who.Service, who.AWS)
}

// SamePrincipal allows for Lambda storing an account's id as the ARN of its root.
func SamePrincipal(desired, observed string) bool {
	return desired == observed || strings.HasSuffix(observed, ":iam::"+desired+":root")
}
