package model

import (
	"regexp"
	"strings"
)

var (
	identifier      = regexp.MustCompile(`^_*[A-Za-z][A-Za-z0-9_]*$`)
	namespace       = regexp.MustCompile(`^[A-Za-z0-9._-]*$`)
	notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)
)

// PackageName gives the SDK's package name for a service id: "ApiGatewayV2" is apigatewayv2.
func PackageName(serviceID string) string {
	return notAlphanumeric.ReplaceAllString(strings.ToLower(serviceID), "")
}

func isIdentifier(name string) bool {
	return len(name) <= maxNameLength && identifier.MatchString(name)
}

// exported spells a model's name as the SDK does.
func exported(name string) string {
	name = strings.TrimLeft(name, "_")
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// findMember finds the SDK's member for a model's name, whose case may differ.
// The SDK puts an underscore after a name that it reserves.
func findMember(shape *Shape, modelName string) *Member {
	name := exported(modelName)
	if m := shape.Member(name); m != nil {
		return m
	}
	for _, m := range shape.Members {
		if strings.EqualFold(strings.TrimSuffix(m.Name, "_"), name) {
			return m
		}
	}
	return nil
}
