package options

import (
	"errors"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
)

// identityFlags let each of the services in one process act under its own name.
func (c *commandLine) identityFlags(f *pflag.FlagSet) {
	f.StringVar(&c.RoleARN, "assume-role-arn", "", "IAM role to act as, in place of the pod's own identity. Other accounts' roles are assumed from it.")
	f.StringVar(&c.ServiceAccount, "impersonate-service-account", "", "ServiceAccount in $ACK_SYSTEM_NAMESPACE to act as, in place of the pod's own.")
}

func checkRoleARN(text string) error {
	role, err := arn.Parse(text)
	if text != "" && (err != nil || role.Service != "iam" || !strings.HasPrefix(role.Resource, "role/")) {
		return fmt.Errorf("%q is not of the form arn:aws:iam::<account>:role/<name>", text)
	}
	return nil
}

func checkServiceAccount(name string) error {
	if name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
		return fmt.Errorf("%q is not a ServiceAccount's name", name)
	}
	return nil
}

// CheckOneProcess reports why two services cannot run in one process.
func CheckOneProcess(a, b *Options) error {
	var errs []error
	for _, setting := range []struct {
		flag string
		same bool
	}{
		{"metrics-addr", a.MetricsAddr == b.MetricsAddr},
		{"healthz-addr", a.HealthAddr == b.HealthAddr},
		{"profiling-addr", a.ProfilingAddr == b.ProfilingAddr},
		{"enable-webhook-server", a.Webhook == b.Webhook},
		{"webhook-server-addr", a.WebhookAddr == b.WebhookAddr},
		{"webhook-cert-dir", a.WebhookCertDir == b.WebhookCertDir},
		{"log-level", a.LogLevel == b.LogLevel},
		{"enable-development-logging", a.DevelopmentLogging == b.DevelopmentLogging},
	} {
		if !setting.same {
			errs = append(errs, fmt.Errorf("--%s is the process's, so it cannot differ", setting.flag))
		}
	}
	if a.LeaderElectionID != "" && a.LeaderElectionID == b.LeaderElectionID {
		errs = append(errs, errors.New("--leader-election-id must differ, or only one would ever work"))
	}
	return errors.Join(errs...)
}
