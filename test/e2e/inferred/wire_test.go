package inferred_test

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/itchyny/gojq"

	"github.com/ackord/ackord/test/e2e/suite"
)

// An endpoint is a service as probes reach it. They write their requests out, so that go.mod need not pin each SDK.
type endpoint struct {
	signingName string
	// target prefixes the operations of a JSON service; a REST service has none.
	target string
}

// A request is an operation, or a REST method and path, with a body. In both, ${path} is a field of the object.
type request struct {
	endpoint
	operation, body string
}

func (e endpoint) call(operation, body string) request { return request{e, operation, body} }

func (r request) send(ctx context.Context, cfg aws.Config, o suite.Object) ([]byte, error) {
	body, method, path := os.Expand(r.body, o.Field), http.MethodPost, "/"
	header := http.Header{"X-Amz-Target": {r.target + "." + r.operation}, "Content-Type": {"application/x-amz-json-1.1"}}
	if r.target == "" {
		method, path, _ = strings.Cut(os.Expand(r.operation, o.Field), " ")
		header = http.Header{"Content-Type": {"application/xml"}}
	}
	req, err := http.NewRequestWithContext(ctx, method, *cfg.BaseEndpoint+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header = header
	credentials, err := cfg.Credentials.Retrieve(ctx)
	if err != nil {
		return nil, err
	}
	if err := v4.NewSigner().SignHTTP(ctx, credentials, req, fmt.Sprintf("%x", sha256.Sum256([]byte(body))), r.signingName, cfg.Region, time.Now()); err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	reply, err := io.ReadAll(resp.Body)
	if err == nil && resp.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s: %s: %s", r.operation, resp.Status, reply)
	}
	return reply, err
}

// write is a probe's Drift or Delete.
func (r request) write(ctx context.Context, cfg aws.Config, o suite.Object) error {
	_, err := r.send(ctx, cfg, o)
	return err
}

type reader = func(context.Context, aws.Config, suite.Object) (string, error)

// read returns a probe's Read. query is in jq, or for a REST service a pattern for the XML before the value.
// The resource is absent if the error holds the text absent, or if the query yields nothing.
func (r request) read(query, absent string) reader {
	return func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
		reply, err := r.send(ctx, cfg, o)
		switch {
		case err != nil && absent != "" && strings.Contains(err.Error(), absent):
			return "", suite.ErrAbsent
		case err != nil:
			return "", err
		case r.target != "":
			return queryJSON(ctx, query, reply)
		}
		match := regexp.MustCompile(query + "([^<]*)<").FindSubmatch(reply)
		if match == nil {
			return "", fmt.Errorf("no %s in %s", query, reply)
		}
		return string(match[1]), nil
	}
}

func queryJSON(ctx context.Context, query string, reply []byte) (string, error) {
	parsed, err := gojq.Parse(query)
	if err != nil {
		return "", err
	}
	var document map[string]any
	if err := json.Unmarshal(reply, &document); err != nil {
		return "", err
	}
	value, found := parsed.RunWithContext(ctx, document).Next()
	if !found {
		return "", suite.ErrAbsent
	}
	if err, failed := value.(error); failed {
		return "", err
	}
	return fmt.Sprint(value), nil
}

// A tagAPI is how a service reads and sets the tag "team" of the resource with the object's ARN.
type tagAPI struct {
	read  reader
	drift request
}

const arn = "${status.ackResourceMetadata.arn}"

// probe edits a tag. It serves a kind with nothing else to update, or whose update moto lacks.
func (tags tagAPI) probe(exists reader, remove request) suite.Probe {
	return suite.Probe{
		Read: func(ctx context.Context, cfg aws.Config, o suite.Object) (string, error) {
			if _, err := exists(ctx, cfg, o); err != nil {
				return "", err
			}
			return tags.read(ctx, cfg, o)
		},
		Created: "orders", Edit: "spec: {tags: {team: billing}}", Edited: "billing",
		Drift: tags.drift.write, Delete: remove.write,
	}
}
