package options

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/runtime/internal/throttle"
)

const ownerTagKey = "services.k8s.aws:owner"

var (
	logLevels    = []string{"debug", "info", "warn", "error"}
	gateNames    = []string{ResourceAdoption, ReadOnlyResources, "TeamLevelCARM", "ServiceLevelCARM", "IAMRoleSelector", "IgnoreFieldDrift"}
	tagVariables = []string{
		"%CONTROLLER_SERVICE%", "%CONTROLLER_VERSION%", "%K8S_NAMESPACE%", "%K8S_RESOURCE_NAME%",
		"%K8S_RESOURCE_KIND%", "%MANAGED_BY%", "%KRO_VERSION%",
	}

	exportTargets = []string{"configmaps", "secrets", "services", "serviceaccounts"}

	// The underscore tells a variable from URL-encoded text.
	tagVariable = regexp.MustCompile(`%[A-Z][A-Z0-9]*_[A-Z0-9_]+%`)
	// Every AWS service takes these characters in a tag. "/" is left out so that the owner tag reads only one way.
	clusterID = regexp.MustCompile(`^[A-Za-z0-9_.:@+=-]{0,128}$`)
	// STS also limits the length to 1224, which is more than a Go pattern can count.
	externalID = regexp.MustCompile(`^[\w+=,.@:/-]{2,}$`)
)

// check reports every bad flag at once, and fills the fields of Options that come from parsed text.
func (c *commandLine) check(kinds []string) error {
	var errs []error
	note := func(flag string, err error) {
		if err != nil {
			errs = append(errs, fmt.Errorf("--%s: %w", flag, err))
		}
	}
	note("aws-region", checkRegion(c.Region))
	note("aws-endpoint-url", checkEndpoint(c.EndpointURL, c.AllowUnsafeURLs))
	note("aws-identity-endpoint-url", checkEndpoint(c.IdentityEndpointURL, c.AllowUnsafeURLs))
	for i, endpoint := range c.AllowedEndpoints {
		c.AllowedEndpoints[i] = strings.TrimSpace(endpoint)
		note("allowed-endpoint-urls", checkEndpoint(c.AllowedEndpoints[i], c.AllowUnsafeURLs))
	}
	if c.EndpointURL != "" {
		c.AllowedEndpoints = append(c.AllowedEndpoints, c.EndpointURL)
	}
	note("assume-role-external-id", checkExternalID(c.ExternalID))
	note("assume-role-arn", checkRoleARN(c.RoleARN))
	note("impersonate-service-account", checkServiceAccount(c.ServiceAccount))
	note("http-client-timeout", atLeast(c.HTTPTimeout, 0))
	note("aws-consistency-window", atLeast(c.ConsistencyWindow, 0))
	note("aws-batch-window", atLeast(c.BatchWindow, 0))
	note("terminal-retry-period", atLeast(c.TerminalRetry, time.Millisecond))
	c.DeletionPolicy = strings.ToLower(strings.TrimSpace(c.DeletionPolicy))
	note("deletion-policy", oneOf(c.DeletionPolicy, []string{"delete", "retain"}))
	c.DriftQueueURL = strings.TrimSuffix(strings.TrimSpace(c.DriftQueueURL), "/")
	note("drift-queue-url", checkQueueURL(c.DriftQueueURL, c.AllowUnsafeURLs))
	note("opa-url", checkOPAURL(c.OPAURL))
	note("opa-timeout", atLeast(c.OPATimeout, time.Millisecond))
	note("cluster-id", checkClusterID(c.ClusterID))
	note("metrics-addr", checkAddress(c.MetricsAddr))
	note("profiling-addr", checkAddress(c.ProfilingAddr))
	if c.Webhook = c.Webhook && c.WebhookAddr != "0"; c.Webhook {
		note("webhook-server-addr", checkAddress(c.WebhookAddr))
	}
	note("healthz-addr", checkAddress(c.HealthAddr))
	note("reconcile-default-resync-seconds", atLeast(c.resyncSeconds, 0))
	note("reconcile-default-max-concurrent-syncs", atLeast(c.defaultWorkers, 0))
	c.defaultResync = time.Duration(c.resyncSeconds) * time.Second

	c.SystemNamespace = cmp.Or(os.Getenv("ACK_SYSTEM_NAMESPACE"), "ack-system")
	if err := checkNamespace(c.SystemNamespace); err != nil {
		errs = append(errs, fmt.Errorf("ACK_SYSTEM_NAMESPACE: %w", err))
	}

	c.LogLevel = strings.ToLower(c.LogLevel)
	note("log-level", oneOf(c.LogLevel, logLevels))
	if c.LeaderElectionID != "" && len(validation.IsDNS1123Subdomain(c.LeaderElectionID)) > 0 {
		note("leader-election-id", fmt.Errorf("%q is not a Lease name: use lower-case letters, digits, dots and hyphens", c.LeaderElectionID))
	}
	if c.LeaderElectionNamespace != "" {
		note("leader-election-namespace", checkNamespace(c.LeaderElectionNamespace))
	}
	for i, namespace := range c.WatchNamespaces {
		c.WatchNamespaces[i] = strings.TrimSpace(namespace)
		note("watch-namespace", checkNamespace(c.WatchNamespaces[i]))
	}
	for _, text := range c.referrers {
		referrer, err := parseReferrer(text)
		note("extra-referrers", err)
		c.ExtraReferrers = append(c.ExtraReferrers, referrer)
	}
	for _, text := range c.extraKinds {
		kind, err := parseKind(text)
		note("extra-kinds", err)
		c.ExtraKinds = append(c.ExtraKinds, kind)
	}
	for _, target := range c.ExportTargets {
		note("export-targets", oneOf(target, exportTargets))
	}
	for _, tag := range c.ResourceTags {
		note("resource-tags", checkTag(tag))
	}
	for _, text := range c.limits {
		limit, err := throttle.ParseLimit(text)
		note("aws-api-throttle", err)
		c.Limits = append(c.Limits, limit)
	}
	for _, gate := range c.gates {
		note("feature-gates", c.setGate(gate))
	}

	var err error
	if c.selector != "" {
		c.WatchSelector, err = labels.Parse(c.selector)
		note("watch-selectors", err)
	}
	for i, name := range c.kinds {
		c.kinds[i], err = findKind(name, kinds)
		note("reconcile-resources", err)
	}
	c.resyncByKind, err = numbersByKind(c.resyncPairs, kinds, time.Second)
	note("reconcile-resource-resync-seconds", err)
	c.workersByKind, err = numbersByKind(c.workerPairs, kinds, 1)
	note("reconcile-resource-max-concurrent-syncs", err)
	return errors.Join(errs...)
}

func checkRegion(region string) error {
	if region == "" {
		return errors.New("a region is required: set this flag or AWS_REGION")
	}
	if len(validation.IsDNS1123Label(region)) > 0 {
		return fmt.Errorf("%q is not a region name, such as us-west-2", region)
	}
	return nil
}

// checkEndpoint accepts the URL of an API, or nothing.
func checkEndpoint(endpoint string, allowHTTP bool) error {
	if endpoint == "" {
		return nil
	}
	u, err := url.Parse(endpoint)
	switch {
	case err != nil || u.Hostname() == "" || (u.Scheme != "https" && u.Scheme != "http"):
		return fmt.Errorf("%q is not a URL of the form https://host[:port]", endpoint)
	case u.Scheme == "http" && !allowHTTP:
		return fmt.Errorf("%q is not encrypted: use https, or set --allow-unsafe-aws-endpoint-urls", endpoint)
	}
	return nil
}

var queuePath = regexp.MustCompile(`/\d{12}/[\w-]{1,80}(\.fifo)?$`)

func checkQueueURL(address string, allowHTTP bool) error {
	if address != "" && !queuePath.MatchString(address) {
		return fmt.Errorf("%q is not a queue's URL, such as https://sqs.us-west-2.amazonaws.com/111122223333/name", address)
	}
	return checkEndpoint(address, allowHTTP)
}

func checkExternalID(id string) error {
	if id != "" && (len(id) > 1224 || !externalID.MatchString(id)) {
		return errors.New("must be 2 to 1224 letters, digits and _ + = , . @ : / -")
	}
	return nil
}

func checkClusterID(id string) error {
	if !clusterID.MatchString(id) {
		return fmt.Errorf("%q must be at most 128 letters, digits and _ . : @ + = -", id)
	}
	return nil
}

func checkAddress(address string) error {
	if address == "0" {
		return nil
	}
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return fmt.Errorf("%q is neither [host]:port nor 0", address)
	}
	return nil
}

func checkNamespace(name string) error {
	if problems := validation.IsDNS1123Label(name); len(problems) > 0 {
		return fmt.Errorf("%q is not a namespace name: %s", name, problems[0])
	}
	return nil
}

func checkTag(tag string) error {
	key, value, ok := strings.Cut(tag, "=")
	key = strings.TrimSpace(key)
	if !ok || key == "" {
		return fmt.Errorf("%q is not key=value", tag)
	}
	if key == ownerTagKey || strings.HasPrefix(strings.ToLower(key), "aws:") {
		return fmt.Errorf("the key %q is reserved", key)
	}
	for _, variable := range tagVariable.FindAllString(value, -1) {
		if !slices.Contains(tagVariables, variable) {
			return fmt.Errorf("unknown variable %s%s", variable, suggest.Hint(variable, tagVariables))
		}
	}
	return nil
}

func (c *commandLine) setGate(gate string) error {
	name, value, _ := strings.Cut(strings.TrimSpace(gate), "=")
	if err := oneOf(name, gateNames); err != nil {
		return err
	}
	on, err := strconv.ParseBool(value)
	if err != nil {
		return fmt.Errorf("%q is neither %s=true nor %s=false", gate, name, name)
	}
	if !on {
		c.featuresOff = append(c.featuresOff, name)
	}
	return nil
}

// findKind ignores letter case and returns the kind's own spelling.
func findKind(name string, kinds []string) (string, error) {
	name = strings.TrimSpace(name)
	for _, kind := range kinds {
		if strings.EqualFold(kind, name) {
			return kind, nil
		}
	}
	return "", oneOf(name, kinds)
}

func numbersByKind[N ~int | ~int64](pairs, kinds []string, unit N) (map[string]N, error) {
	numbers := map[string]N{}
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		n, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return nil, fmt.Errorf("%q is not Kind=N, with N a whole number", pair)
		}
		kind, err := findKind(name, kinds)
		if err != nil {
			return nil, err
		}
		numbers[kind] = N(n) * unit
	}
	return numbers, nil
}

func atLeast[N ~int | ~int32 | ~int64](n, least N) error {
	if n < least {
		return fmt.Errorf("%v is less than %v", n, least)
	}
	return nil
}

func oneOf(word string, known []string) error {
	if slices.Contains(known, word) {
		return nil
	}
	return fmt.Errorf("%q is not one of %s%s", word, list(known), suggest.Hint(word, known))
}

func list(words []string) string { return strings.Join(words, ", ") }
