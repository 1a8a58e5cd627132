package bin

import (
	"context"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/service/toys"

	api "example.com/shop/services/toys/apis/v1alpha1"
)

// These have the signatures that docs/generator-yaml.md gives.

func trimPolicy(*api.BinSpec) {}

func checkName(*call, *sdk.CreateBinInput) error { return nil }

func noteAttributes(*call, *sdk.GetBinAttributesOutput) error { return nil }

func emptyFirst(ctx context.Context, c *call, next op) error { return next(ctx, c) }

func readMood(context.Context, *call) error { return nil }

func writeMood(context.Context, *call) error { return nil }

func sameMood(desired, observed string) bool { return strings.EqualFold(desired, observed) }
