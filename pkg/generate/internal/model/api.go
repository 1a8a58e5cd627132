package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/ackord/ackord/pkg/generate/internal/textfile"
)

// apiModel is an api-2.json or service-2.json file. Smithy and the SDK's schemas
// are read into the same form, so that one pass can take traits from any of them.
type apiModel struct {
	file       *jsonFile
	Metadata   apiMetadata             `json:"metadata"`
	Operations map[string]apiOperation `json:"operations"`
	Shapes     map[string]apiShape     `json:"shapes"`
	// Smithy is the version of a Smithy file, which alone fills the fields below.
	Smithy     string `json:"smithy"`
	pagination map[string]apiPages
	waiters    map[string]apiWaiter
	resources  []Resource
}

type apiMetadata struct {
	ServiceID       string `json:"serviceId"`
	ServiceFullName string `json:"serviceFullName"`
	EndpointPrefix  string `json:"endpointPrefix"`
	SigningName     string `json:"signingName"`
	GlobalEndpoint  string `json:"globalEndpoint"`
}

type apiOperation struct {
	Input         *apiRef  `json:"input"`
	Output        *apiRef  `json:"output"`
	Errors        []apiRef `json:"errors"`
	Documentation string   `json:"documentation"`
}

type apiShape struct {
	bounds
	Type          string            `json:"type"`
	Members       map[string]apiRef `json:"members"`
	Required      []string          `json:"required"`
	Member        apiRef            `json:"member"`
	Key           apiRef            `json:"key"`
	Value         apiRef            `json:"value"`
	Enum          []string          `json:"enum"`
	Pattern       string            `json:"pattern"`
	Error         apiError          `json:"error"`
	Sensitive     bool              `json:"sensitive"`
	Deprecated    bool              `json:"deprecated"`
	Union         bool              `json:"union"`
	Document      bool              `json:"document"`
	Streaming     bool              `json:"streaming"`
	EventStream   bool              `json:"eventstream"`
	Documentation string            `json:"documentation"`
}

type apiError struct {
	Code           string `json:"code"`
	HTTPStatusCode int    `json:"httpStatusCode"`
}

type bounds struct {
	Min *float64 `json:"min"`
	Max *float64 `json:"max"`
}

// or fills what b leaves open from other.
func (b bounds) or(other bounds) bounds {
	return bounds{Min: cmp.Or(b.Min, other.Min), Max: cmp.Or(b.Max, other.Max)}
}

type apiRef struct {
	bounds
	Shape            string `json:"shape"`
	Sensitive        bool   `json:"sensitive"`
	IdempotencyToken bool   `json:"idempotencyToken"`
	Deprecated       bool   `json:"deprecated"`
	Streaming        bool   `json:"streaming"`
	Documentation    string `json:"documentation"`
}

// element refers to a list's member or a map's value, and is empty otherwise.
func (s apiShape) element() apiRef {
	if s.Type == "map" {
		return s.Value
	}
	if s.Type == "list" {
		return s.Member
	}
	return apiRef{}
}

// readAPI tells the format from the content, since files get renamed.
func readAPI(path string) (*apiModel, error) {
	file, err := readJSON(path)
	if err != nil {
		return nil, err
	}
	api := &apiModel{file: file}
	if err = file.decode(api); api.Smithy != "" {
		api, err = readSmithy(file, api.Smithy)
	}
	if err != nil {
		return nil, err
	}
	return api, api.validate()
}

// ServiceID returns the service id of a model file. It reads no more than the
// start of one that has its metadata first, as AWS's api-2.json files do.
func ServiceID(modelFile string) (string, error) {
	const headSize = 4 << 10
	head, _ := textfile.Head(modelFile, headSize) // The full reader says what is wrong, and where.
	var meta apiMetadata
	if decoder := json.NewDecoder(bytes.NewReader(head)); seek(decoder, "metadata") && decoder.Decode(&meta) == nil && meta.ServiceID != "" {
		return meta.ServiceID, nil
	}
	api, err := readAPI(modelFile)
	if err != nil {
		return "", err
	}
	return api.Metadata.ServiceID, nil
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
