package function

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	"github.com/ackord/ackord/pkg/runtime/parts"
	api "github.com/ackord/ackord/services/lambda/apis/v1alpha1"
)

const unknownOperation = "Unable to determine service/operation name"

// hexDigest tells a digest from other text in spec.code.sha256, such as a build's number, which only marks a change.
var hexDigest = regexp.MustCompile(`^[0-9a-f]{64}$`)

// checkCode notices other code than spec's, as far as spec says what its code is: by digest, inline, or as an image.
func checkCode(ctx context.Context, c *call) error {
	want, digest := convert.Value(c.Desired.Code), c.Status.CodeSHA256
	inline, named := sha256.Sum256(want.ZipFile), inHex(convert.Value(want.SHA256))
	differs := digest != nil && (hexDigest.MatchString(named) && named != inHex(*digest) ||
		len(want.ZipFile) > 0 && hex.EncodeToString(inline[:]) != inHex(*digest))
	if want.ImageURI != nil && !differs {
		output, err := c.Client.GetFunction(ctx, &sdk.GetFunctionInput{FunctionName: c.Spec.Name})
		if err != nil {
			return err
		}
		if output.Code == nil {
			return parts.ErrEmptyReply
		}
		differs = !convert.Fits(output.Code.ImageUri, want.ImageURI)
	}
	if differs {
		c.Resend = append(c.Resend, specCode)
	}
	return nil
}

// followPendingCode sends code again that Lambda accepted and did not deploy, once another update has cleared the
// failure. Nothing else would show that, where spec does not say what its code is.
func followPendingCode(_ context.Context, c *call) error {
	switch pending := c.Status.PendingCodeSHA256; {
	case pending == nil, convert.OneOf(c.Status.LastUpdateStatus, string(types.LastUpdateStatusFailed)):
	case convert.Fits(c.Status.CodeSHA256, pending):
		c.Status.PendingCodeSHA256 = nil
	default:
		c.Resend = append(c.Resend, specCode)
	}
	return nil
}

// inHex spells digests alike. Lambda gives that of an archive in base64, and that of an image in hex.
func inHex(digest string) string {
	if sum, err := base64.StdEncoding.DecodeString(digest); err == nil && len(sum) == sha256.Size {
		return hex.EncodeToString(sum)
	}
	return strings.ToLower(strings.TrimPrefix(digest, "sha256:"))
}

func sendCode(c *call, input *sdk.UpdateFunctionCodeInput) error {
	if c.Spec.Code == nil {
		return parts.Invalidf("spec.code must be set: Lambda takes architectures and publish only with the code")
	}
	setCode(input, *c.Spec.Code)
	return nil
}

func setCode(input *sdk.UpdateFunctionCodeInput, written api.FunctionCode) {
	code := functionCodeToSDK(written)
	input.ImageUri, input.ZipFile, input.SourceKMSKeyArn = code.ImageUri, code.ZipFile, code.SourceKMSKeyArn
	input.S3Bucket, input.S3Key = code.S3Bucket, code.S3Key
	input.S3ObjectVersion, input.S3ObjectStorageMode = code.S3ObjectVersion, code.S3ObjectStorageMode
}

// skipWhereUnsigned finds no code signing where there can be none. Lambda refuses the read for an image, and in a region
// that lacks the feature.
func skipWhereUnsigned(ctx context.Context, c *call, read op) error {
	if convert.OneOf(c.Observed.PackageType, string(types.PackageTypeImage)) {
		return nil
	}
	err := read(ctx, c)
	if parts.HasMessage(err, "AccessDeniedException", unknownOperation) {
		return nil
	}
	return err
}
