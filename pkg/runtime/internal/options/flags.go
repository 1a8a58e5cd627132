package options

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/ackord/ackord/internal/suggest"
)

// ErrHelp is what Parse returns for --help.
var ErrHelp = pflag.ErrHelp

// Parse reads and checks the arguments of a controller that has the given kinds.
func Parse(args, kinds []string) (*Options, error) {
	var line commandLine
	flags := line.flags()
	if err := flags.Parse(args); err != nil {
		return nil, withFlagHint(err, flags)
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q: a boolean flag takes its value after \"=\"", flags.Arg(0))
	}
	if !line.ShowVersion {
		if err := line.check(kinds); err != nil {
			return nil, err
		}
	}
	return &line.Options, nil
}

// Usage describes every flag.
func Usage() string {
	return Flags().FlagUsagesWrapped(120)
}

// Flags returns every flag, with its default.
func Flags() *pflag.FlagSet { return new(commandLine).flags() }

// commandLine adds the values that check turns into fields of Options, or only checks.
type commandLine struct {
	Options
	selector      string
	resyncSeconds int32
	resyncPairs   []string
	workerPairs   []string
	gates         []string
	limits        []string
	referrers     []string
	extraKinds    []string
}

func (c *commandLine) flags() *pflag.FlagSet {
	f := pflag.NewFlagSet("controller", pflag.ContinueOnError)
	f.SetOutput(io.Discard)
	f.BoolVar(&c.ShowVersion, "version", false, "Print the version and exit.")
	c.awsFlags(f)
	c.identityFlags(f)
	c.reconcileFlags(f)
	c.processFlags(f)
	c.compatibilityFlags(f)
	return f
}

func (c *commandLine) awsFlags(f *pflag.FlagSet) {
	f.StringVar(&c.Region, "aws-region", os.Getenv("AWS_REGION"), "AWS region, unless a namespace or an object names another. Required; defaults to $AWS_REGION.")
	f.StringVar(&c.EndpointURL, "aws-endpoint-url", "", "URL of the service's API, in place of AWS's own. Not used for STS.")
	f.StringVar(&c.IdentityEndpointURL, "aws-identity-endpoint-url", "", "URL of STS, in place of AWS's own. With an emulator, set both endpoints.")
	f.BoolVar(&c.AllowUnsafeURLs, "allow-unsafe-aws-endpoint-urls", false, "Allow http:// in the flags that name endpoints.")
	f.StringSliceVar(&c.AllowedEndpoints, "allowed-endpoint-urls", nil,
		"URLs that a namespace's endpoint-url may name, separated by commas. They get signed requests and secret fields.")
	f.BoolVar(&c.EnableDefaults, "enable-defaults", false, "Give fields that users leave out the values in the ConfigMap ack-<service>-defaults in $ACK_SYSTEM_NAMESPACE.")
	f.BoolVar(&c.EnableCARM, "enable-carm", true, "Let a namespace name an account or a team, whose role is in a ConfigMap in $ACK_SYSTEM_NAMESPACE.")
	f.StringVar(&c.RequesterPolicy, "requester-policy", "", "The chart's ValidatingAdmissionPolicy. With it, an object is managed only with the role of the IAMRoleSelector that it names.")
	f.StringVar(&c.ExternalID, "assume-role-external-id", "", "External id sent with each role that is assumed, unless an IAMRoleSelector has its own.")
	f.BoolVar(&c.PathStyle, "aws-endpoint-use-path-style", false, "Put bucket names in the URL's path, not in its host name.")
	f.DurationVar(&c.HTTPTimeout, "http-client-timeout", time.Minute, "Time limit of one HTTP request to AWS. 0 is no limit.")
	f.DurationVar(&c.ConsistencyWindow, "aws-consistency-window", 0, "How long AWS may take to show a write. 0 is each kind's own default.")
	f.StringSliceVar(&c.limits, "aws-api-throttle", nil, "A rate limit in each account and region, as pattern=rate:burst, such as Describe*|List*=10:20. Repeatable; the first match applies.")
	f.DurationVar(&c.BatchWindow, "aws-batch-window", 500*time.Millisecond, "Longest that a read waits to share a call with others. 0 turns batching off.")
}

func (c *commandLine) reconcileFlags(f *pflag.FlagSet) {
	f.StringSliceVar(&c.WatchNamespaces, "watch-namespace", nil, "Namespaces to watch, separated by commas. Empty is all.")
	f.StringVar(&c.selector, "watch-selectors", "", "Label selector for the objects to manage, such as team=a,tier!=test.")
	f.StringSliceVar(&c.ResourceTags, "resource-tags", []string{
		"services.k8s.aws/controller-version=%CONTROLLER_SERVICE%-%CONTROLLER_VERSION%",
		"services.k8s.aws/namespace=%K8S_NAMESPACE%",
	}, "Tags for every resource, as key=value in CSV. Values may hold "+list(tagVariables)+".")
	f.StringVar(&c.DeletionPolicy, "deletion-policy", "delete", "What deleting an object does to its resource by default: delete or retain. Keys and adopted resources are retained under either.")
	f.BoolVar(&c.DryRun, "dry-run", false, "Write nothing to AWS, and list in each object's status.preview what would be written.")
	f.StringVar(&c.OPAURL, "opa-url", "", "URL of an Open Policy Agent decision that must allow each write to AWS, such as http://localhost:8181/v1/data/ackord/decision.")
	f.DurationVar(&c.OPATimeout, "opa-timeout", 10*time.Second, "Time limit of one question to Open Policy Agent.")
	f.BoolVar(&c.EnableCrossNamespace, "enable-cross-namespace", false, "Let objects refer to other namespaces.")
	f.StringSliceVar(&c.referrers, "extra-referrers", nil,
		"A reference that deletions wait for, besides those of the shipped services, such as "+
			referrerExample+". Repeatable.")
	f.StringSliceVar(&c.extraKinds, "extra-kinds", nil,
		"A kind that substitutions may name, and whose own hold up deletions, besides those of the shipped services, "+
			"such as "+kindExample+". Repeatable.")
	f.BoolVar(&c.ConfigMapSubstitutions, "enable-configmap-substitutions", true,
		"Let substitutions take their values from ConfigMaps.")
	f.BoolVar(&c.FieldExports, "enable-field-export-reconciler", true, "Reconcile the FieldExport objects whose source is of this service.")
	f.StringSliceVar(&c.ExportTargets, "export-targets", []string{"configmaps"},
		"What spec.connection and FieldExports may write to, separated by commas: any of "+list(exportTargets)+".")
	f.BoolVar(&c.SecretFields, "enable-secret-fields", true, "Let fields such as passwords take their values from Secrets.")
	f.StringVar(&c.ClusterID, "cluster-id", "", "Names this cluster in the owner tag, in up to 128 letters, digits and _.:@+=-. Keep it across a restore. Defaults to the UID of the kube-system namespace.")
	f.DurationVar(&c.TerminalRetry, "terminal-retry-period", 30*time.Second, "First wait before a terminal error is retried. It doubles up to the resync period.")
	f.StringSliceVar(&c.kinds, "reconcile-resources", nil, "Kinds to reconcile, separated by commas. Empty is all.")
	f.Int32Var(&c.resyncSeconds, "reconcile-default-resync-seconds", 0, "Seconds between checks for drift. 0 is 600, or more if there are many objects.")
	f.StringSliceVar(&c.resyncPairs, "reconcile-resource-resync-seconds", nil, "Seconds between checks for drift of one kind, as Kind=N. Repeatable.")
	f.StringVar(&c.DriftQueueURL, "drift-queue-url", "",
		"URL of an SQS queue that gets CloudTrail's events from EventBridge. They wake objects at once, and where they "+
			"are shown to arrive, checks for drift are 10 hours apart.")
	f.IntVar(&c.defaultWorkers, "reconcile-default-max-concurrent-syncs", defaultWorkers, "Objects of each kind reconciled at once in one account. Re-checks have as many again, or up to 50 where reads are batched. 0 is the default.")
	f.StringSliceVar(&c.workerPairs, "reconcile-resource-max-concurrent-syncs", nil, "Objects of one kind reconciled at once in one account, as Kind=N. Repeatable.")
}

func (c *commandLine) processFlags(f *pflag.FlagSet) {
	f.StringVar(&c.MetricsAddr, "metrics-addr", ":8080", "Address that serves /metrics. 0 turns it off.")
	f.StringVar(&c.HealthAddr, "healthz-addr", ":8081", "Address that serves /healthz and /readyz. 0 turns it off.")
	f.StringVar(&c.ProfilingAddr, "profiling-addr", "0", "Address that serves /debug/pprof/, with no authentication. 0 turns it off.")
	f.BoolVar(&c.Webhook, "enable-webhook-server", false, "Serve the admission webhook over HTTPS.")
	f.StringVar(&c.WebhookAddr, "webhook-server-addr", ":9443", "Address that serves the admission webhook. 0 turns it off.")
	f.StringVar(&c.WebhookCertDir, "webhook-cert-dir", "/var/run/secrets/webhook", "Folder that holds the webhook's tls.crt and tls.key.")
	f.StringVar(&c.LogLevel, "log-level", "info", "One of "+list(logLevels)+". The first adds each pass's verdict and plan, and each AWS operation's name.")
	f.BoolVar(&c.DevelopmentLogging, "enable-development-logging", false, "Log plain text instead of JSON.")
	f.BoolVar(&c.LeaderElection, "enable-leader-election", false, "Work only while holding a Lease, so that several replicas can run.")
	f.StringVar(&c.LeaderElectionID, "leader-election-id", "", "Name of the Lease. By default, replicas that watch the same objects share one.")
	f.StringVar(&c.LeaderElectionNamespace, "leader-election-namespace", "", "Namespace of the Lease. Defaults to the pod's, or the kubeconfig context's.")
}

// compatibilityFlags let a Deployment written for ACK start.
func (c *commandLine) compatibilityFlags(f *pflag.FlagSet) {
	f.StringSliceVar(&c.gates, "feature-gates", nil, "Name=true|false for "+list(gateNames)+
		". With one of the first two false, an object that needs the feature is terminal. The others switch nothing.")
}

func withFlagHint(err error, flags *pflag.FlagSet) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return fmt.Errorf("%w%s", err, suggest.Hint("--"+unknown.GetSpecifiedName(), names))
}
