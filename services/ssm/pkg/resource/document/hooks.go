package documentkind

import (
	"bytes"
	"context"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"
	"sigs.k8s.io/yaml"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/ssm/apis/v1alpha1"
)

// versionsSearched bounds the calls that look for an earlier version with the same content.
const versionsSearched = 20

// withContent adds the content of the default version, in the format that it was written in.
func withContent(ctx context.Context, c *call, next op) error {
	if err := next(ctx, c); err != nil {
		return err
	}
	out, err := c.Client.GetDocument(ctx, &sdk.GetDocumentInput{
		Name: c.Spec.Name, DocumentVersion: c.Status.DocumentVersion, DocumentFormat: formatOf(c.Observed),
	})
	c.Observed.Content = convert.Value(out).Content
	// The usual comparison would take plain text for YAML, and miss an edit after a #.
	if formatOf(c.Observed) == types.DocumentFormatText && !convert.Fits(c.Desired.Content, c.Observed.Content) {
		c.Resend = append(c.Resend, "spec.content")
	}
	return err
}

func formatOf(spec *api.DocumentSpec) types.DocumentFormat {
	return types.DocumentFormat(aws.ToString(spec.DocumentFormat))
}

// publishVersion makes a version of spec, and then makes that the default. If the version exists, as after a crash
// between the two or a rollback, only the second is left to do.
func publishVersion(ctx context.Context, c *call) error {
	out, err := c.Client.UpdateDocument(ctx, &sdk.UpdateDocumentInput{
		Name: c.Spec.Name, DocumentVersion: new("$LATEST"), Content: c.Spec.Content, DocumentFormat: formatOf(c.Spec),
		DisplayName: c.Spec.DisplayName, TargetType: c.Spec.TargetType,
		Attachments:    convert.Slice(c.Spec.Attachments, attachmentsSourceToSDK),
		CloudProviders: convert.Slice(c.Spec.CloudProviders, convert.Text[types.CloudProvider]),
		// A name belongs to one version, so AWS's is never sent back.
		VersionName: c.Desired.VersionName,
	})
	version := convert.Value(convert.Value(out).DocumentDescription).DocumentVersion
	if parts.HasCode(err, "DuplicateDocumentContent", "DuplicateDocumentVersionName") {
		version, err = existingVersion(ctx, c, err)
	}
	if err != nil {
		return err
	}
	if version == nil {
		return parts.ErrEmptyReply
	}
	_, err = c.Client.UpdateDocumentDefaultVersion(ctx,
		&sdk.UpdateDocumentDefaultVersionInput{Name: c.Spec.Name, DocumentVersion: version})
	return err
}

// existingVersion returns the newest version that has spec's content and name, unless that is the default already.
func existingVersion(ctx context.Context, c *call, refusal error) (*string, error) {
	latest, _ := strconv.Atoi(aws.ToString(c.Status.LatestVersion)) // With no number, nothing is searched.
	for number := latest; number > max(0, latest-versionsSearched); number-- {
		version := strconv.Itoa(number)
		out, err := c.Client.GetDocument(ctx,
			&sdk.GetDocumentInput{Name: c.Spec.Name, DocumentVersion: &version, DocumentFormat: formatOf(c.Spec)})
		switch {
		case parts.HasCode(err, "InvalidDocumentVersion"): // It has been deleted.
		case err != nil:
			return nil, err
		case !convert.Fits(c.Desired.VersionName, out.VersionName) || !hasContent(c.Spec, aws.ToString(out.Content)):
		case version == aws.ToString(c.Status.DefaultVersion):
			number = 0
		default:
			return &version, nil
		}
	}
	if parts.HasCode(refusal, "DuplicateDocumentVersionName") {
		return nil, parts.Invalidf("each edit is a new version, and needs a versionName of its own: %v", refusal)
	}
	return nil, parts.Invalidf("AWS makes a new version only for new content, so edit content too: %v", refusal)
}

// hasContent compares JSON and YAML by meaning, and plain text exactly.
func hasContent(spec *api.DocumentSpec, content string) bool {
	wanted := aws.ToString(spec.Content)
	first, errFirst := yaml.YAMLToJSON([]byte(wanted))
	second, errSecond := yaml.YAMLToJSON([]byte(content))
	if formatOf(spec) == types.DocumentFormatText || errFirst != nil || errSecond != nil {
		return wanted == content
	}
	return bytes.Equal(first, second)
}
