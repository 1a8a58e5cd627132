package awsproxy

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// sample returns the request that the SDK module in sdkDir keeps of an operation. The file holds a
// request line, a blank line, headers, another blank line and the body.
func sample(sdkDir, signingName, operation string) (*http.Request, error) {
	text, err := os.ReadFile(filepath.Join(sdkDir, "request_snapshot", operation+sampleSuffix))
	if err != nil {
		return nil, fmt.Errorf("the SDK's sample of %s: %w", operation, err)
	}
	line, rest, _ := strings.Cut(string(text), "\n")
	headers, body, _ := strings.Cut(rest, "\n\n")
	method, target, _ := strings.Cut(line, " ")
	if signingName == "s3" {
		target = "/bucket" + target // The samples have the bucket in the host's name.
	}
	request, err := http.NewRequest(method, target, strings.NewReader(body))
	if err != nil {
		return nil, fmt.Errorf("the SDK's sample of %s: %w", operation, err)
	}
	for header := range strings.Lines(headers) {
		if name, value, ok := strings.Cut(strings.TrimSpace(header), ": "); ok {
			request.Header.Add(name, value)
		}
	}
	request.Header.Set("Authorization", "Credential=key/20260101/us-west-2/"+signingName+"/aws4_request")
	return request, nil
}

const sampleSuffix = ".request.snap"

// sdk is one package of the AWS SDK.
type sdk struct {
	dir string
	// samples holds a request for each operation.
	samples map[string]*http.Request
}

var sdks sync.Map

func loadSDK(name string) (*sdk, error) {
	load, _ := sdks.LoadOrStore(name, sync.OnceValues(func() (*sdk, error) {
		dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/aws/aws-sdk-go-v2/service/"+name).Output()
		if err != nil {
			return nil, fmt.Errorf("finding the SDK's package %s: %w", name, err)
		}
		s := &sdk{dir: string(bytes.TrimSpace(dir)), samples: map[string]*http.Request{}}
		entries, err := os.ReadDir(filepath.Join(s.dir, "request_snapshot"))
		for _, entry := range entries {
			operation := strings.TrimSuffix(entry.Name(), sampleSuffix)
			if s.samples[operation], err = sample(s.dir, name, operation); err != nil {
				break
			}
		}
		return s, err
	}))
	return load.(func() (*sdk, error))()
}

// operationOf returns the SDK's name for a call. A REST call does not hold it, so there it is that
// of the most similar sample.
func (s *sdk) operationOf(call *Call) string {
	if s.samples[call.Operation] != nil {
		return call.Operation
	}
	best, least := call.Operation, []int(nil)
	for operation, request := range s.samples {
		if d := distance(call, request); d != nil && (least == nil || cmp.Or(slices.Compare(d, least), strings.Compare(operation, best)) < 0) {
			best, least = operation, d
		}
	}
	return best
}

// label is a sample's value for a part of the path: a member's name, a number or an enum's value.
var label = regexp.MustCompile(`^(__\w+__|[0-9A-Z_]+)$`)

// distance counts, in order of weight, a sample's labels, the query keys that it lacks, those that it has, and
// those whose values differ. It is nil if the sample has another route.
func distance(call *Call, sample *http.Request) []int {
	got, want := strings.Split(call.URL.EscapedPath(), "/"), strings.Split(sample.URL.EscapedPath(), "/")
	if call.Method != sample.Method || len(got) != len(want) {
		return nil
	}
	labels, lacking, differing, query := 0, 0, 0, sample.URL.Query()
	for i, segment := range want {
		if label.MatchString(segment) {
			labels++
		} else if segment != got[i] {
			return nil
		}
	}
	for key := range call.URL.Query() {
		if !query.Has(key) {
			lacking++
		} else if query.Get(key) != call.URL.Query().Get(key) {
			differing++
		}
	}
	return []int{labels, lacking, len(query), differing}
}
