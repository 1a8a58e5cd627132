package crddiff

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// CRDs holds definitions by name.
type CRDs map[string]*definition

type definition = apiextensionsv1.CustomResourceDefinition

// Read reads the CRDs of a service's folder, a chart, or a folder of manifests. Other objects are ignored.
func Read(folder string) (CRDs, error) {
	for _, inner := range []string{filepath.Join(folder, "helm", "crds"), filepath.Join(folder, "crds")} {
		if info, err := os.Stat(inner); err == nil && info.IsDir() {
			folder = inner
			break
		}
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("expected a folder of CRDs or a service's folder: %w", err)
	}
	crds := CRDs{}
	for _, entry := range entries {
		if entry.IsDir() || !slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) {
			continue
		}
		file := filepath.Join(folder, entry.Name())
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if err := crds.addAll(text); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	if len(crds) == 0 {
		return nil, fmt.Errorf("%s holds no CRD; expected a folder of CRDs or a service's folder", folder)
	}
	return crds, nil
}

func (c CRDs) addAll(text []byte) error {
	decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))), 4096)
	for {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := c.add(document.Raw); err != nil {
			return err
		}
	}
}

func (c CRDs) add(document []byte) error {
	if len(document) == 0 {
		return nil
	}
	var header struct {
		metav1.TypeMeta
		Items []runtime.RawExtension `json:"items"`
	}
	if err := json.Unmarshal(document, &header); err != nil {
		return errors.New("a document is not a Kubernetes object")
	}
	// kubectl get wraps what it prints in a list.
	for _, item := range header.Items {
		if err := c.add(item.Raw); err != nil {
			return err
		}
	}
	if header.Kind != "CustomResourceDefinition" {
		return nil
	}
	if want := apiextensionsv1.SchemeGroupVersion.String(); header.APIVersion != want {
		return fmt.Errorf("a CRD has the apiVersion %q, not %s", header.APIVersion, want)
	}
	crd := &definition{}
	if err := json.Unmarshal(document, crd); err != nil {
		return err
	}
	lacksSchema := func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
		return v.Schema == nil || v.Schema.OpenAPIV3Schema == nil
	}
	switch {
	case crd.Name == "" || crd.Spec.Names.Kind == "":
		return errors.New("a CRD has no name or no kind")
	case len(crd.Spec.Versions) == 0 || slices.ContainsFunc(crd.Spec.Versions, lacksSchema):
		return fmt.Errorf("the CRD %s needs a version, and a schema for each", crd.Name)
	case c[crd.Name] != nil:
		return fmt.Errorf("the CRD %s is defined twice", crd.Name)
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(crd)
	c[crd.Name] = crd
	return nil
}
