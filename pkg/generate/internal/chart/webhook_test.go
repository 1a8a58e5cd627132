package chart

import (
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type certificate struct {
	metav1.TypeMeta `json:",inline"`
	Metadata        metav1.ObjectMeta
	Spec            struct {
		SecretName string
		DNSNames   []string
		IssuerRef  struct{ Kind, Name string }
	}
}

func TestCertManagerServesTheWebhook(t *testing.T) {
	const values = "webhook: {enabled: true, port: 10250}\nrequesterPermissions: {enabled: true}"
	out, err := helm(t, values, "template", "ack")
	must(t, err)
	checkWebhookLinks(t, out, 1)
	out, err = helmOnCombined(t, values, "template", "ack")
	must(t, err)
	checkWebhookLinks(t, out, 2)
}

func checkWebhookLinks(t *testing.T, out string, services int) {
	t.Helper()
	documents, counts := map[string]string{}, map[string]int{}
	for document := range strings.SplitSeq(out, "\n---\n") {
		kind := kindOf(t, document)
		documents[kind], counts[kind] = document, counts[kind]+1
	}
	if counts["Service"] != 1 || counts["Certificate"] != 1 || counts["ValidatingWebhookConfiguration"] != services || counts["ValidatingAdmissionPolicyBinding"] != services {
		t.Errorf("for %d services, the chart has %v", services, counts)
	}
	config := decode[admissionv1.ValidatingWebhookConfiguration](t, documents["ValidatingWebhookConfiguration"])
	service, issued := decode[corev1.Service](t, documents["Service"]), decode[certificate](t, documents["Certificate"])
	pod := decode[appsv1.Deployment](t, documents["Deployment"]).Spec.Template.Spec
	container, called := pod.Containers[0], config.Webhooks[0].ClientConfig.Service
	for link, holds := range map[string]bool{
		"configuration to Service":     called.Name == service.Name && called.Namespace == service.Namespace && *called.Port == service.Spec.Ports[0].Port,
		"Service to pod":               slices.Contains(container.Ports, corev1.ContainerPort{Name: service.Spec.Ports[0].TargetPort.StrVal, ContainerPort: 10250}),
		"pod to flags":                 slices.Contains(container.Args, "--webhook-server-addr=:10250") && slices.Contains(container.Args, "--enable-webhook-server=true"),
		"configuration to Certificate": config.Annotations["cert-manager.io/inject-ca-from"] == issued.Metadata.Namespace+"/"+issued.Metadata.Name,
		"Certificate to Service":       slices.Contains(issued.Spec.DNSNames, service.Name+"."+service.Namespace+".svc"),
		"Certificate to Issuer":        strings.Contains(documents[issued.Spec.IssuerRef.Kind], `name: "`+issued.Spec.IssuerRef.Name+`"`),
		"Certificate to volume":        pod.Volumes[0].Secret.SecretName == issued.Spec.SecretName,
		"volume to the flag's default": container.VolumeMounts[0].Name == pod.Volumes[0].Name && container.VolumeMounts[0].MountPath == "/var/run/secrets/webhook",
	} {
		if !holds {
			t.Errorf("the link from %s is broken", link)
		}
	}
}

func TestWebhookValuesThatCannotWork(t *testing.T) {
	const pem = "caBundle: '-----BEGIN CERTIFICATE-----'"
	for values, cause := range map[string]string{
		"secretName: a": "needs webhook.caBundle",
		"secretName: a, url: 'https://127.0.0.1', " + pem: "exclude each other",
		pem:          "cert-manager supplies its own",
		"port: 8080": "webhook.port",
	} {
		wantRefused(t, "webhook: {enabled: true, "+values+"}", cause)
	}
}
