package opa

import (
	"github.com/ackord/ackord/pkg/runtime/internal/plan"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Input is what a policy decides on. Users' policies depend on these names; docs/opa.md describes them.
type Input struct {
	Action       string            `json:"action"`
	Preview      bool              `json:"preview"`
	Object       Object            `json:"object"`
	Namespace    Metadata          `json:"namespace"`
	Account      Account           `json:"account"`
	ARN          string            `json:"arn,omitempty"`
	Desired      tree.Value        `json:"desired,omitzero"`
	Observed     tree.Value        `json:"observed,omitzero"`
	Tags         map[string]string `json:"tags,omitempty"`
	ObservedTags map[string]string `json:"observedTags,omitempty"`
	Changes      []plan.Change     `json:"changes"`
}

// Object is the Kubernetes object as its user wrote it.
type Object struct {
	APIVersion string     `json:"apiVersion"`
	Kind       string     `json:"kind"`
	Metadata   Metadata   `json:"metadata"`
	Spec       tree.Value `json:"spec,omitzero"`
}

// Metadata is that of an object or a namespace.
type Metadata struct {
	Name        string            `json:"name"`
	Namespace   string            `json:"namespace,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Account is where the change would be made. Role is empty unless one is assumed.
type Account struct {
	ID        string `json:"id"`
	Region    string `json:"region"`
	Partition string `json:"partition"`
	Role      string `json:"role,omitempty"`
}
