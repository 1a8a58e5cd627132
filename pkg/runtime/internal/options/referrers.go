package options

import (
	"fmt"
	"regexp"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	kindExample     = "glue/Job/jobs"
	referrerExample = kindExample + ":spec.roleRef=iam/Role"
)

var referrerForm = regexp.MustCompile(
	`^([a-z0-9]+)/([A-Z]\w*)/([a-z0-9]+):(spec(?:\.\w+(?:\[\]|\{\})*)*\.\w+)=([a-z0-9]+)/([A-Z]\w*)$`)

func parseReferrer(text string) (parts.Referrer, error) {
	match := referrerForm.FindStringSubmatch(text)
	if match == nil {
		return parts.Referrer{}, fmt.Errorf("%q is not service/Kind/plural:field=service/Kind, such as %s",
			text, referrerExample)
	}
	return parts.Referrer{
		Service: match[1], Kind: match[2], Plural: match[3], Field: parts.Path(match[4]),
		TargetService: match[5], TargetKind: match[6],
	}, nil
}

var kindForm = regexp.MustCompile(`^([a-z0-9]+)/([A-Z]\w*)/([a-z0-9]+)$`)

func parseKind(text string) (catalog.Kind, error) {
	match := kindForm.FindStringSubmatch(text)
	if match == nil {
		return catalog.Kind{}, fmt.Errorf("%q is not service/Kind/plural, such as %s", text, kindExample)
	}
	return catalog.Kind{Service: match[1], Name: match[2], Plural: match[3]}, nil
}
