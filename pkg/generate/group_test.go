package generate_test

import (
	"os"
	"strings"
	"testing"

	"github.com/ackord/ackord/pkg/generate"
	"github.com/ackord/ackord/pkg/generate/internal/gentest"
	"github.com/ackord/ackord/pkg/generate/internal/toys"
)

func TestConfigSetsTheGroup(t *testing.T) {
	t.Chdir(toys.Module(t))
	options := allOfToys()
	options.Config = "own.yaml"
	gentest.Write(t, options.Config, onlyDeployment)
	gentest.Run(t, options)

	gentest.Write(t, options.Config, onlyDeployment+"group: games\n")
	gentest.Run(t, options)
	files := gentest.Snapshot(t, toysFolder)
	for name, want := range map[string]string{
		"helm/crds/games.services.k8s.aws_deployments.yaml": "group: games.services.k8s.aws",
		"pkg/resource/service.go":                           `"games"`,
		"helm/Chart.yaml":                                   "games",
		"API.md":                                            "games.services.k8s.aws",
	} {
		if !strings.Contains(files[name], want) {
			t.Errorf("%s lacks %s", name, want)
		}
	}
	for name, text := range files {
		if strings.Contains(text, "DO NOT EDIT") && strings.Contains(name+text, "toys.services.k8s.aws") {
			t.Errorf("%s keeps the old group", name)
		}
	}

	for line, want := range map[string]string{
		"":                              "has the group games.services.k8s.aws; set group",
		"group: games.services.k8s.aws": "own.yaml:4: group is what comes before",
	} {
		gentest.Write(t, options.Config, onlyDeployment+line)
		if _, err := generate.Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", line, err, want)
		}
	}
}

func TestAFolderKeepsItsPlurals(t *testing.T) {
	t.Chdir(toys.Module(t))
	options := allOfToys()
	options.Config = "own.yaml"
	gentest.Write(t, options.Config, onlyDeployment)
	gentest.Run(t, options)
	const usual = "helm/crds/toys.services.k8s.aws_deployments.yaml"
	gentest.Write(t, toysFolder+"/"+usual, strings.ReplaceAll(gentest.Snapshot(t, toysFolder)[usual], "deployments", "deploymentses"))

	gentest.Run(t, options)
	files := gentest.Snapshot(t, toysFolder)
	if files[usual] != "" || !strings.Contains(files["pkg/resource/deployment/sdk.go"], `"deploymentses"`) {
		t.Error("the kind has another plural than its stored objects")
	}
}

const lidModel = `{"metadata": {"serviceId": "Lids", "signingName": "lids"},
"operations": {
	"CreateLid": {"input": {"shape": "Lid"}},
	"GetLid": {"input": {"shape": "Lid"}, "output": {"shape": "Lid"}, "errors": [{"shape": "LidNotFound"}]},
	"DeleteLid": {"input": {"shape": "Lid"}}},
"shapes": {
	"Lid": {"type": "structure", "required": ["Name"], "members": {"Name": {"shape": "Text"}}},
	"LidNotFound": {"type": "structure", "members": {}},
	"Text": {"type": "string"}}}`

func TestACKsNameGivesACKsGroup(t *testing.T) {
	t.Chdir(toys.Module(t))
	options := allOfToys()
	// Without the default models and its SDK, any model can stand for any service.
	gentest.Go(t, "mod", "edit", "-droprequire", "github.com/aws/aws-sdk-go",
		"-droprequire", "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2")
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -mod=mod")
	options.Service, options.Model = "elbv2", "lids.json"
	gentest.Write(t, options.Model, lidModel)
	if result := gentest.Run(t, options); !strings.HasSuffix(result.Output, "elbv2") {
		t.Errorf("it went to %s", result.Output)
	}
	files := gentest.Snapshot(t, "services/elbv2")
	if service := files["pkg/resource/service.go"]; !strings.Contains(service, `"elbv2"`) ||
		!strings.Contains(service, `/service/elasticloadbalancingv2"`) {
		t.Errorf("got\n%s", service)
	}
	if files["helm/crds/elbv2.services.k8s.aws_lids.yaml"] == "" {
		t.Error("there is no CRD in ACK's group")
	}
}
