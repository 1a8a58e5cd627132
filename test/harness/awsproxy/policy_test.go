package awsproxy

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func stopOn(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// callOf returns the call that a service's controller makes for an operation such as "s3:HeadBucket".
func callOf(t *testing.T, service, operation string) *Call {
	t.Helper()
	name, operation, _ := strings.Cut(operation, ":")
	sdk, err := loadSDK(name)
	stopOn(t, err)
	request, err := sample(sdk.dir, name, operation)
	stopOn(t, err)
	if name == "s3" {
		request.URL.Path = strings.TrimSuffix(request.URL.Path, "/")
	}
	request.URL.Path = regexp.MustCompile(`__\w+__|\b1$`).ReplaceAllString(request.URL.Path, "a-name")
	request.Header.Set("User-Agent", "aws-sdk-go-v2/1.0 api/"+name+"#1.0 ackord/dev "+service+"-controller")
	call, err := readCall(request)
	stopOn(t, err)
	return call
}

func TestCallsOutsideThePolicyAreDenied(t *testing.T) {
	for _, c := range []struct {
		service, operation string
		variant            Variant
		want               string
	}{
		{"sqs", "sqs:CreateQueue", FullPolicy, ""},
		{"sqs", "sqs:CreateQueue", ReadOnlyPolicy, "the read-only IAM policy of sqs does not allow sqs:CreateQueue"},
		{"sqs", "sqs:PurgeQueue", FullPolicy, "the full IAM policy of sqs does not allow the operation sqs:PurgeQueue, which operations.yaml lacks; run make generate"},
		{"s3", "s3:DeleteBucketCors", ReadOnlyPolicy, "the read-only IAM policy of s3 does not allow s3:PutBucketCORS"},
		{"lambda", "lambda:Invoke", FullPolicy, "the full IAM policy of lambda does not allow the operation lambda:Invoke, which operations.yaml lacks; run make generate"},
		{"apigatewayv2", "apigatewayv2:UpdateApi", ReadOnlyPolicy, "the read-only IAM policy of apigatewayv2 does not allow apigateway:PATCH"},
		{"toys", "sqs:PurgeQueue", FullPolicy, ""},
	} {
		call := callOf(t, c.service, c.operation)
		denied, err := (&Proxy{calls: []Record{{Call: *call}, {Call: *call}}}).Denied(c.variant, Match{})
		stopOn(t, err)
		if diff := cmp.Diff(c.want, strings.Join(denied, "\n")); diff != "" {
			t.Errorf("%s by %s: %s", c.operation, c.service, diff)
		}
	}
}

// This finds calls by other means than the generator, and covers those that no end-to-end test makes.
func TestPoliciesAllowEveryOperationThatTheGoNames(t *testing.T) {
	configs, err := filepath.Glob("../../../services/*/generator.yaml")
	if err != nil || len(configs) == 0 {
		t.Fatalf("found no services: %v", err)
	}
	for _, config := range configs {
		service := filepath.Base(filepath.Dir(config))
		t.Run(service, func(t *testing.T) {
			full, err := loadPolicy(service, FullPolicy)
			stopOn(t, err)
			readOnly, err := loadPolicy(service, ReadOnlyPolicy)
			stopOn(t, err)
			operations := namedOperations(t, filepath.Dir(config))
			if full == nil || len(operations) == 0 {
				t.Fatalf("no policy, or no operation in %q", operations)
			}
			for _, operation := range operations {
				call := callOf(t, service, operation)
				name, want, _ := strings.Cut(operation, ":")
				sdk, err := loadSDK(name)
				stopOn(t, err)
				if got := sdk.operationOf(call); got != want {
					t.Errorf("a call of %s is taken for %s", operation, got)
				}
				if lack, err := full.lacks(call); lack != "" || err != nil {
					t.Errorf("the full policy does not allow %s (%v)", lack, err)
				}
				lack, err := readOnly.lacks(call)
				// Only its name shows that a POST is a list, and the proxy has that from the service's fake.
				if call.SDKOperation = want; (lack != "") != call.IsWrite() || err != nil {
					t.Errorf("%s: a write: %t; the read-only policy lacks %q (%v)", operation, call.IsWrite(), lack, err)
				}
			}
		})
	}
}

var (
	sdkImport = regexp.MustCompile(`^"github.com/aws/aws-sdk-go-v2/service/(\w+)"$`)
	paginator = regexp.MustCompile(`^New(\w+)Paginator$`)
)

// sdkPackageOf returns the name of a service's SDK package, which need not be the service's own.
func sdkPackageOf(t *testing.T, dir string) string {
	t.Helper()
	path := filepath.Join(dir, "pkg", "resource", "service.go")
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
	stopOn(t, err)
	for _, spec := range file.Imports {
		if match := sdkImport.FindStringSubmatch(spec.Path.Value); match != nil {
			return match[1]
		}
	}
	t.Fatalf("%s imports no SDK package", path)
	return ""
}

// namedOperations lists each selector in a service's controller that is an operation, or its paginator, in
// the service's SDK package or else in one that the file imports.
func namedOperations(t *testing.T, dir string) []string {
	t.Helper()
	var operations []string
	own := sdkPackageOf(t, dir)
	stopOn(t, filepath.WalkDir(filepath.Join(dir, "pkg", "resource"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		stopOn(t, err)
		packages := []string{own}
		for _, spec := range file.Imports {
			if match := sdkImport.FindStringSubmatch(spec.Path.Value); match != nil {
				packages = append(packages, match[1])
			}
		}
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			operation := paginator.ReplaceAllString(selector.Sel.Name, "$1")
			for _, name := range packages {
				sdk, err := loadSDK(name)
				stopOn(t, err)
				if sdk.samples[operation] != nil {
					operations = append(operations, name+":"+operation)
					break
				}
			}
		}
		return nil
	}))
	slices.Sort(operations)
	return slices.Compact(operations)
}
