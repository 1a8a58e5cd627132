package chart

import (
	"encoding/json"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// schema is the part of JSON Schema that values need.
type schema struct {
	Comment     string             `json:"$comment,omitempty"`
	Dialect     string             `json:"$schema,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Maximum     *int               `json:"maximum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Entries     *schema            `json:"additionalProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
}

// Helm drops a null only where the chart has a default, so any value that may be left out may also be null.
var (
	boolean = schema{Type: []string{"boolean", "null"}}
	count   = schema{Type: []string{"integer", "string", "null"}, Pattern: `^[0-9]+$`, Minimum: new(0)}
	// text takes a name that YAML has read as a number. The templates refuse fractions, with advice.
	text = schema{Type: []string{"string", "number", "boolean", "null"}}
	// quoted is for text in which YAML must not drop a leading zero.
	quoted  = schema{Type: []string{"string", "null"}}
	list    = schema{Type: []string{"array", "null"}}
	mapping = schema{Type: []string{"object", "null"}}
)

func oneOf(words ...string) schema { return schema{Type: []string{"string"}, Enum: words} }
func listOf(item schema) schema    { return schema{Type: list.Type, Items: &item} }
func mapOf(entry schema) schema    { return schema{Type: mapping.Type, Entries: &entry} }
func matching(pattern string) schema {
	return schema{Type: quoted.Type, Pattern: pattern}
}

// stated holds, by path, the schemas that a value's default does not imply.
var stated = map[string]schema{
	"aws.allowedEndpointURLs":              listOf(schema{Type: []string{"string"}, Pattern: `^https?://[^,"\s]+$`}),
	"aws.apiThrottle":                      listOf(quoted),
	"aws.assumeRoleExternalID":             quoted,
	"aws.batchWindow":                      {Type: []string{"string", "integer", "null"}, Pattern: `^(0|([0-9.]+(ns|us|ms|s|m|h))*)$`, Minimum: new(0), Maximum: new(0)},
	"aws.endpoint_url":                     matching(`^(https?://.+)?$`),
	"aws.identity_endpoint_url":            matching(`^(https?://.+)?$`),
	"aws.region":                           matching(`^[a-z0-9-]*$`),
	"clusterID":                            matching(`^[A-Za-z0-9_.:@+=-]{0,128}$`),
	"deletionPolicy":                       oneOf("delete", "retain"),
	"deployment.annotations":               mapOf(text),
	"deployment.containerPort":             {Type: count.Type, Pattern: count.Pattern, Minimum: new(1), Maximum: new(65535)},
	"deployment.extraArgs":                 listOf(matching(`^--`)),
	"deployment.labels":                    mapOf(text),
	"deployment.nodeSelector":              mapOf(text),
	"extraReferrers":                       listOf(matching(`^[a-z0-9]+/\w+/[a-z0-9]+:spec\.[^=,]+=[a-z0-9]+/\w+$`)),
	"featureGates":                         mapOf(schema{Type: []string{"boolean", "string"}, Pattern: `^(true|false)$`}),
	"image.pullPolicy":                     oneOf("Always", "IfNotPresent", "Never"),
	"installScope":                         oneOf("cluster", "namespace"),
	"log.level":                            oneOf("debug", "info", "warn", "error", "DEBUG", "INFO", "WARN", "ERROR"),
	"metrics.service.type":                 oneOf("ClusterIP", "NodePort", "LoadBalancer"),
	"metrics.serviceMonitor.labels":        mapOf(text),
	"drift.queueURL":                       matching(`^\s*(https?://.+/[0-9]{12}/.+)?$`),
	"opa.timeout":                          matching(`^([0-9.]+(ns|us|ms|s|m|h))*$`),
	"opa.url":                              matching(`^(https?://.+)?$`),
	"podDisruptionBudget.maxUnavailable":   {Type: []string{"integer", "string"}, Pattern: `^[0-9]+%$`, Minimum: new(0)},
	"reconcile.resourceMaxConcurrentSyncs": mapOf(count),
	"reconcile.resourceResyncPeriods":      mapOf(count),
	"reconcile.resources":                  listOf(quoted),
	"resourceTags":                         listOf(matching(`^[^=]+=`)),
	"resources":                            mapping,
	"role.labels":                          mapOf(text),
	"enableConfigMapSubstitutions":         boolean,
	"extraKinds":                           listOf(matching(`^[a-z0-9]+/[A-Z]\w*/[a-z0-9]+$`)),
	"webhook.caBundle":                     matching(`^$|-----BEGIN CERTIFICATE-----`),
	"webhook.port":                         {Type: []string{"integer", "string"}, Pattern: count.Pattern, Minimum: new(1), Maximum: new(65535)},
	"webhook.url":                          matching(`^(https://.+)?$`),
	"serviceAccount.annotations":           mapOf(text),
}

// valuesSchema describes values.yaml: a value has the type of its default, and its comment as description.
func valuesSchema(values []byte) (*schema, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(values, &document); err != nil {
		return nil, fmt.Errorf("values.yaml: %w", err)
	}
	root := groupSchema("", document.Content[0])
	root.Comment, root.Dialect = header, "http://json-schema.org/draft-07/schema#"
	return &root, nil
}

// groupSchema allows other keys: the templates tell a misspelt one from one that is meant for another chart.
func groupSchema(prefix string, node *yaml.Node) schema {
	group := schema{Type: []string{"object"}, Properties: map[string]*schema{}}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		property := valueSchema(prefix+key.Value, value)
		property.Description = strings.Join(strings.Fields(strings.ReplaceAll("\n"+key.HeadComment, "\n#", " ")), " ")
		// A null in place of one of these would break a template, or switch something off unasked.
		if property.Properties != nil || property.Enum != nil || value.Value == "true" {
			group.Required = append(group.Required, key.Value)
		}
		group.Properties[key.Value] = &property
	}
	return group
}

func valueSchema(path string, value *yaml.Node) schema {
	if property, ok := stated[path]; ok {
		return property
	}
	switch {
	case value.Kind == yaml.MappingNode && len(value.Content) > 0:
		return groupSchema(path+".", value)
	case value.Kind == yaml.MappingNode:
		return mapping
	case value.Kind == yaml.SequenceNode:
		return list
	case value.Tag == "!!bool":
		return boolean
	case value.Tag == "!!int":
		return count
	}
	return text
}

// addGroups notes the keys of this group and of those below it, separated by spaces, under their prefix.
func (s *schema) addGroups(prefix string, groups map[string]string) {
	var keys []string
	for key, property := range s.Properties {
		keys = append(keys, key)
		if property.Properties != nil {
			property.addGroups(prefix+key+".", groups)
		}
	}
	groups[prefix] = strings.Join(sortedSet(keys), " ")
}

func (s *schema) file() ([]byte, error) {
	content, err := json.MarshalIndent(s, "", "  ")
	return append(content, '\n'), err
}
