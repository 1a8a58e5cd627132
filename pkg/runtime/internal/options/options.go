// Package options holds a service controller's command line: the flags, their defaults and their checks.
package options

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/ackord/ackord/internal/catalog"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
	"github.com/ackord/ackord/pkg/runtime/parts"
)

const (
	defaultResync  = 10 * time.Minute
	defaultWorkers = 16
)

// Options is a checked command line. Parse makes one.
type Options struct {
	// ShowVersion is set by --version. The other fields are then unchecked.
	ShowVersion bool

	Region              string
	EndpointURL         string
	IdentityEndpointURL string
	PathStyle           bool
	HTTPTimeout         time.Duration
	AllowUnsafeURLs     bool
	// AllowedEndpoints are the URLs that a namespace may name. EndpointURL is among them.
	AllowedEndpoints []string
	// RoleARN and ServiceAccount, if set, take the place of the pod's identity in AWS and in Kubernetes.
	RoleARN, ServiceAccount string
	// Limits come before the service's own.
	Limits []throttle.Limit
	// BatchWindow is the longest that a read waits for others. Zero turns batching off.
	BatchWindow time.Duration

	// EnableCARM lets a namespace name an account or a team, whose role is in a ConfigMap of SystemNamespace.
	EnableCARM      bool
	SystemNamespace string
	// EnableDefaults has creates take the administrator's defaults from a ConfigMap of SystemNamespace.
	EnableDefaults bool
	// RequesterPolicy names the admission policy that checks who may use each object's role. Empty if none does.
	RequesterPolicy string
	// ExternalID goes with each role that has none of its own.
	ExternalID string

	// ResourceTags are key=value templates, with their %VARIABLES% unexpanded.
	ResourceTags []string
	// DryRun previews every object, and writes nothing to AWS.
	DryRun bool
	// OPAURL, unless it is empty, is the decision that Open Policy Agent is asked for before each change.
	OPAURL     string
	OPATimeout time.Duration
	// DeletionPolicy is "delete" or "retain".
	DeletionPolicy       string
	EnableCrossNamespace bool
	FieldExports         bool
	// ExtraReferrers hold up deletions, as do those in the service's own table.
	ExtraReferrers []parts.Referrer
	// ExtraKinds are known to substitutions, as are the shipped ones.
	ExtraKinds []catalog.Kind
	// ConfigMapSubstitutions lets substitutions take their values from ConfigMaps.
	ConfigMapSubstitutions bool
	// ExportTargets are the resources, such as "secrets", that exports may write to.
	ExportTargets []string
	// SecretFields lets fields take their values from Secrets.
	SecretFields bool
	// WatchNamespaces is empty when every namespace is watched.
	WatchNamespaces []string
	// WatchSelector picks the objects of the service's own kinds to manage. Nil picks all.
	WatchSelector labels.Selector
	// ClusterID is empty when kube-system's UID is to be used.
	ClusterID string
	// ConsistencyWindow is how long AWS may take to show a write. Zero means each kind's own default.
	ConsistencyWindow time.Duration
	// DriftQueueURL, unless it is empty, is the SQS queue that CloudTrail's events arrive in.
	DriftQueueURL string
	// TerminalRetry is the first wait before a terminal error is retried.
	TerminalRetry time.Duration

	// Webhook serves the admission webhook at WebhookAddr, with the certificate in WebhookCertDir.
	Webhook                     bool
	WebhookAddr, WebhookCertDir string

	MetricsAddr             string
	ProfilingAddr           string
	HealthAddr              string
	LogLevel                string
	DevelopmentLogging      bool
	LeaderElection          bool
	LeaderElectionID        string
	LeaderElectionNamespace string

	featuresOff    []string
	kinds          []string
	defaultResync  time.Duration
	resyncByKind   map[string]time.Duration
	defaultWorkers int
	workersByKind  map[string]int
}

// Resync is how often an idle object of the kind is compared with AWS.
func (o *Options) Resync(kind string) time.Duration {
	return cmp.Or(o.resyncByKind[kind], o.defaultResync, defaultResync)
}

// ResyncIsDefault reports whether the operator has left the kind's period to the controller.
func (o *Options) ResyncIsDefault(kind string) bool {
	return o.resyncByKind[kind] == 0 && o.defaultResync == 0
}

// HasOwnResync reports whether the operator has chosen a period for this very kind.
func (o *Options) HasOwnResync(kind string) bool { return o.resyncByKind[kind] != 0 }

// Workers is how many objects of the kind are reconciled at once in one account.
func (o *Options) Workers(kind string) int {
	return cmp.Or(o.workersByKind[kind], o.defaultWorkers, defaultWorkers)
}

// Reconciles reports whether --reconcile-resources includes the kind.
func (o *Options) Reconciles(kind string) bool {
	return len(o.kinds) == 0 || slices.Contains(o.kinds, kind)
}

// The feature gates that can switch something off.
const (
	ResourceAdoption  = "ResourceAdoption"
	ReadOnlyResources = "ReadOnlyResources"
)

// IsOff reports whether --feature-gates has set a feature to false.
func (o *Options) IsOff(feature string) bool { return slices.Contains(o.featuresOff, feature) }
