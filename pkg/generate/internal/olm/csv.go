package olm

import (
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	home = "https://github.com/ackord/ackord"
	icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><rect width="64" height="64" rx="12" fill="#1f3a5f"/>` +
		`<path d="M16 50 32 14l16 36M22 38h20" fill="none" stroke="#fff" stroke-width="6" stroke-linejoin="round"/></svg>`
	description = "%s.\n\n" +
		"The controller needs a region and AWS credentials. Set `AWS_REGION` under `spec.config.env` of the Subscription, " +
		"and give the ServiceAccount `%s` an IAM role.\n\n" +
		"Deleting an object deletes its AWS resource, unless its deletion policy is `retain`.\n"
)

// csv is the part of OLM's ClusterServiceVersion that a bundle fills.
type csv struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta `json:"metadata"`
	Spec            csvSpec           `json:"spec"`
}

type csvSpec struct {
	DisplayName  string        `json:"displayName"`
	Description  string        `json:"description"`
	Version      string        `json:"version"`
	Maturity     string        `json:"maturity"`
	Keywords     []string      `json:"keywords"`
	Provider     link          `json:"provider"`
	Links        []link        `json:"links"`
	Icon         []picture     `json:"icon"`
	InstallModes []installMode `json:"installModes"`
	Install      struct {
		Strategy string   `json:"strategy"`
		Spec     *install `json:"spec"`
	} `json:"install"`
	CRDs struct {
		Owned []ownedCRD `json:"owned"`
	} `json:"customresourcedefinitions"`
	RelatedImages []relatedImage `json:"relatedImages"`
}

type link struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

type picture struct {
	Data      []byte `json:"base64data"`
	MediaType string `json:"mediatype"`
}

type installMode struct {
	Type      string `json:"type"`
	Supported bool   `json:"supported"`
}

type ownedCRD struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Kind        string `json:"kind"`
	DisplayName string `json:"displayName"`
	Description string `json:"description"`
}

type relatedImage struct {
	Name  string `json:"name"`
	Image string `json:"image"`
}

func newCSV(name string, in Input, source *chart, install *install) (*csv, error) {
	shown, err := examples(in.Folder, in.Service)
	if err != nil {
		return nil, err
	}
	pod := install.Deployments[0].Spec.Template.Spec
	spec := csvSpec{
		DisplayName: "Ackord for " + in.Service,
		Description: fmt.Sprintf(description, source.Description, pod.ServiceAccountName),
		Version:     source.Version,
		Maturity:    "alpha",
		Keywords:    []string{"aws", in.Service},
		Provider:    link{"Ackord", home},
		Links:       []link{{"Documentation", home + "/tree/main/docs"}},
		Icon:        []picture{{[]byte(icon), "image/svg+xml"}},
		// The chart is rendered in cluster scope.
		InstallModes: []installMode{{"OwnNamespace", false}, {"SingleNamespace", false}, {"MultiNamespace", false}, {"AllNamespaces", true}},
	}
	spec.Install.Strategy, spec.Install.Spec = "deployment", install
	for _, container := range pod.Containers {
		spec.RelatedImages = append(spec.RelatedImages, relatedImage{container.Name, container.Image})
	}
	if len(spec.RelatedImages) == 0 {
		return nil, fmt.Errorf("the Deployment of the chart in %s has no container", source.dir)
	}
	for _, crd := range source.crds {
		for _, version := range crd.Spec.Versions {
			owned := ownedCRD{Name: crd.Name, Version: version.Name, Kind: crd.Spec.Names.Kind, DisplayName: crd.Spec.Names.Kind}
			if version.Schema != nil && version.Schema.OpenAPIV3Schema != nil {
				owned.Description = strings.Join(strings.Fields(version.Schema.OpenAPIV3Schema.Description), " ")
			}
			spec.CRDs.Owned = append(spec.CRDs.Owned, owned)
		}
	}
	return &csv{
		TypeMeta: metav1.TypeMeta{APIVersion: "operators.coreos.com/v1alpha1", Kind: "ClusterServiceVersion"},
		Metadata: metav1.ObjectMeta{Name: name + ".v" + source.Version, Annotations: map[string]string{
			"alm-examples":   shown,
			"capabilities":   "Basic Install",
			"categories":     "Cloud Provider",
			"containerImage": spec.RelatedImages[0].Image,
			"createdAt":      in.Created.UTC().Format(time.RFC3339),
			"description":    source.Description,
			"repository":     home,
			// The role maps and the defaults are read from the controller's namespace, which only administrators may write.
			"operatorframework.io/suggested-namespace": "ack-system",
		}},
		Spec: spec,
	}, nil
}
