package cloudtrail

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
)

const (
	// The most that is read of one event. What lies beyond is taken to be unnamed.
	maxValues, maxDepth = 5000, 12
	// maxName is the length of the longest ARN, and maxSegments more than any has.
	maxName, maxSegments = 2048, 16
)

// Names holds every text in an event that could name a resource. Members are named and nested differently from
// service to service, and from the API's, but the values are the same.
type Names struct {
	values, members map[string]bool
	namespaces      []string
	read            int
}

// Names returns the event's. An ARN of one of the namespaces also stands for the names within it.
func (e *Event) Names(namespaces []string) *Names {
	names := &Names{values: map[string]bool{}, members: map[string]bool{}, namespaces: namespaces}
	for _, subject := range e.subjects {
		decoder := json.NewDecoder(bytes.NewReader(subject))
		decoder.UseNumber()
		var value any
		if decoder.Decode(&value) == nil {
			names.add(value, nil)
		}
	}
	return names
}

// Values returns each in the form that Normal gives.
func (n *Names) Values() map[string]bool { return n.values }

// HasMember reports whether a member like the API's holds a value: bucketName for Bucket, or instanceId for InstanceIds.
func (n *Names) HasMember(member string) bool {
	member = strings.TrimSuffix(strings.ToLower(member), "s")
	for own := range n.members {
		if strings.Contains(own, member) {
			return n.read <= maxValues
		}
	}
	return false
}

// freeText lists the members that hold what a user wrote, which may be another resource's name by chance.
var freeText = []string{
	"tags", "tagset", "tagkeys", "tagging", "key", "value", "tagkey", "tagvalue", "description", "comment",
}

// isFreeText lets a list of tags through, since in some services each item names its resource.
func isFreeText(member string, value any) bool {
	if items, _ := value.([]any); len(items) > 0 {
		if _, ofStructures := items[0].(map[string]any); ofStructures {
			return false
		}
	}
	return slices.Contains(freeText, member)
}

func (n *Names) add(value any, path []string) {
	if n.read++; n.read > maxValues || len(path) > maxDepth {
		return
	}
	switch value := value.(type) {
	case map[string]any:
		if value["omitted"] == true { // This stands for parameters that are too large.
			return
		}
		for member, inner := range value {
			if member = strings.ToLower(member); !isFreeText(member, inner) {
				n.add(inner, append(path, member))
			}
		}
	case []any:
		for _, item := range value {
			n.add(item, append(path, ""))
		}
	case json.Number:
		n.addText(value.String(), path)
	case string:
		n.addText(value, path)
		// Some services record a member of the request's path as it was sent.
		if plain, err := url.PathUnescape(value); err == nil && plain != value {
			n.addText(plain, path)
		}
	}
}

// noName has what stands in for a value that a service keeps out of its events.
var noName = []string{"", "***", "hidden_due_to_security_reasons"}

func (n *Names) addText(text string, path []string) {
	if text = Normal(text); slices.Contains(noName, text) || len(text) > maxName {
		return
	}
	n.values[text] = true
	for _, member := range path {
		n.members[member] = true
	}
	if fields := strings.SplitN(text, ":", 6); len(fields) == 6 && fields[0] == "arn" {
		if !slices.Contains(n.namespaces, fields[2]) {
			return
		}
		text = Normal(fields[5])
	}
	// A name may be any segment, as in function:name:alias, or all that follows one, as in parameter/app/name.
	for range maxSegments {
		n.values[text] = true
		end := strings.IndexAny(text, ":/")
		if end < 0 {
			return
		}
		n.values[text[:end]], text = true, Normal(text[end+1:])
	}
}

// Normal drops what AWS does not keep to: letter case, a leading slash, and the dot that ends a DNS name.
func Normal(name string) string { return strings.ToLower(strings.Trim(name, "/.")) }

// LastSegment returns the part of a name, ARN or URL by which an event names the resource in any of those forms.
func LastSegment(name string) string {
	name = Normal(name)
	return name[strings.LastIndexAny(name, ":/")+1:]
}
