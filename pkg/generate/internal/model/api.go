package model

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"
)

// apiModel is an api-2.json file. The SDK's schemas are read into the same
// form, so that one pass can take traits from either.
type apiModel struct {
	file       *jsonFile
	Metadata   apiMetadata             `json:"metadata"`
	Operations map[string]apiOperation `json:"operations"`
	Shapes     map[string]apiShape     `json:"shapes"`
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
	Type          string            `json:"type"`
	Members       map[string]apiRef `json:"members"`
	Required      []string          `json:"required"`
	Member        apiRef            `json:"member"`
	Key           apiRef            `json:"key"`
	Value         apiRef            `json:"value"`
	Enum          []string          `json:"enum"`
	Min           *float64          `json:"min"`
	Max           *float64          `json:"max"`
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

type apiRef struct {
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

func readAPI(path string) (*apiModel, error) {
	api := &apiModel{}
	file, err := readJSON(path, api)
	if err != nil {
		return nil, err
	}
	api.file = file
	return api, api.validate()
}

// ServiceID returns the serviceId of a model file. It reads only as far as
// the metadata, which AWS puts first.
func ServiceID(modelFile string) (string, error) {
	f, err := os.Open(modelFile)
	if err != nil {
		return "", err
	}
	defer f.Close()
	reader := bufio.NewReader(io.LimitReader(f, maxFileMiB<<20))
	if start, _ := reader.Peek(len(byteOrderMark)); bytes.Equal(start, byteOrderMark) {
		_, _ = reader.Discard(len(byteOrderMark))
	}
	var meta apiMetadata
	if decoder := json.NewDecoder(reader); seek(decoder, "metadata") && decoder.Decode(&meta) == nil {
		return meta.ServiceID, nil
	}
	// The full reader says what is wrong, and where.
	_, err = readAPI(modelFile)
	return "", err
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
