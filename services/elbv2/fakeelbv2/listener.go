package fakeelbv2

import (
	"cmp"
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/ackord/ackord/test/harness/fake"
)

// listener holds what moto forgets.
type listener struct {
	mutual *types.MutualAuthenticationAttributes
	alpn   []string
	// certificate has the default, and further the certificate list.
	certificate []types.Certificate
	further     []string
}

func (f *Fake) listener(arn *string) *listener {
	if f.listeners[*arn] == nil {
		f.listeners[*arn] = &listener{}
	}
	return f.listeners[*arn]
}

func checkCertificates(certificates []types.Certificate) error {
	// API reference, CreateListener and AddListenerCertificates: one certificate, and no IsDefault.
	if len(certificates) > 1 || len(certificates) == 1 && certificates[0].IsDefault != nil {
		return invalid("Specify one certificate, and do not set IsDefault")
	}
	return nil
}

func checkMutual(mutual *types.MutualAuthenticationAttributes) error {
	switch {
	case mutual == nil || aws.ToString(mutual.Mode) == "verify":
	// API reference, MutualAuthenticationAttributes: a trust store goes with the mode verify.
	case mutual.TrustStoreArn != nil:
		return invalid("A trust store cannot be specified in this mode")
	// Reported in hashicorp/terraform-provider-aws#34861: even false is refused.
	case mutual.IgnoreClientCertificateExpiry != nil:
		return invalid("This mode does not support ignoring certificate expiry")
	}
	return nil
}

// CreateListener answers with the listener that has the port, if its protocol is the same.
func (f *Fake) CreateListener(ctx context.Context, in *elb.CreateListenerInput) (*elb.CreateListenerOutput, error) {
	others, err := f.DescribeListeners(ctx, &elb.DescribeListenersInput{LoadBalancerArn: in.LoadBalancerArn})
	if err := cmp.Or(err, checkCertificates(in.Certificates), checkActions(in.DefaultActions, true),
		checkMutual(in.MutualAuthentication)); err != nil {
		return nil, err
	}
	for _, other := range others.Listeners {
		if aws.ToInt32(other.Port) != aws.ToInt32(in.Port) {
			continue
		}
		// API reference, CreateListener: a second call with the same settings succeeds.
		if other.Protocol == in.Protocol {
			return &elb.CreateListenerOutput{Listeners: []types.Listener{other}}, nil
		}
		return nil, fake.Errorf("DuplicateListener", "A listener already exists on this port for this load balancer")
	}
	kept := listener{mutual: in.MutualAuthentication, alpn: in.AlpnPolicy, certificate: in.Certificates}
	out, err := f.moto.CreateListener(ctx, f.withoutIssued(ctx, *in))
	if err == nil {
		*f.listener(out.Listeners[0].ListenerArn) = kept
	}
	return out, err
}

// ModifyListener leaves the certificate list alone.
func (f *Fake) ModifyListener(ctx context.Context, in *elb.ModifyListenerInput) (*elb.ModifyListenerOutput, error) {
	if err := cmp.Or(checkCertificates(in.Certificates), checkActions(in.DefaultActions, false),
		checkMutual(in.MutualAuthentication)); err != nil {
		return nil, err
	}
	out, err := f.moto.ModifyListener(ctx, in)
	if err != nil {
		return nil, err
	}
	l := f.listener(in.ListenerArn)
	l.mutual = cmp.Or(in.MutualAuthentication, l.mutual)
	if in.AlpnPolicy != nil {
		l.alpn = in.AlpnPolicy
	}
	if in.Certificates != nil {
		l.certificate = in.Certificates
	}
	return out, nil
}

// DescribeListeners reports as AWS does.
func (f *Fake) DescribeListeners(
	ctx context.Context,
	in *elb.DescribeListenersInput,
) (*elb.DescribeListenersOutput, error) {
	out, err := f.moto.DescribeListeners(ctx, in)
	if err != nil {
		return nil, err
	}
	for index := range out.Listeners {
		shown := &out.Listeners[index]
		l := f.listener(shown.ListenerArn)
		shown.Certificates, shown.AlpnPolicy, shown.MutualAuthentication = l.certificate, l.alpn, l.mutual
		// API reference, ModifyListener: the security policy and the default certificate go with HTTPS or TLS.
		if shown.Protocol != types.ProtocolEnumHttps && shown.Protocol != types.ProtocolEnumTls {
			shown.Certificates, shown.SslPolicy, shown.MutualAuthentication = nil, nil, nil
		}
		showActions(shown.DefaultActions)
	}
	return out, nil
}

// AddListenerCertificates adds to the certificate list.
func (f *Fake) AddListenerCertificates(
	_ context.Context, in *elb.AddListenerCertificatesInput,
) (*elb.AddListenerCertificatesOutput, error) {
	if err := checkCertificates(in.Certificates); err != nil {
		return nil, err
	}
	// API reference, AddListenerCertificates: a certificate is not added twice.
	if l, arn := f.listener(in.ListenerArn), *in.Certificates[0].CertificateArn; !slices.Contains(l.further, arn) {
		l.further = append(l.further, arn)
	}
	return &elb.AddListenerCertificatesOutput{Certificates: in.Certificates}, nil
}

// RemoveListenerCertificates removes from the certificate list.
func (f *Fake) RemoveListenerCertificates(
	_ context.Context, in *elb.RemoveListenerCertificatesInput,
) (*elb.RemoveListenerCertificatesOutput, error) {
	if err := checkCertificates(in.Certificates); err != nil {
		return nil, err
	}
	l := f.listener(in.ListenerArn)
	l.further = slices.DeleteFunc(l.further, func(arn string) bool { return arn == *in.Certificates[0].CertificateArn })
	return &elb.RemoveListenerCertificatesOutput{}, nil
}

// DescribeListenerCertificates lists the default too.
func (f *Fake) DescribeListenerCertificates(
	_ context.Context, in *elb.DescribeListenerCertificatesInput,
) (*elb.DescribeListenerCertificatesOutput, error) {
	// API reference, DescribeListenerCertificates: the default appears twice if it is in the list.
	var all []types.Certificate
	l := f.listener(in.ListenerArn)
	for _, certificate := range l.certificate {
		all = append(all, types.Certificate{CertificateArn: certificate.CertificateArn, IsDefault: new(true)})
	}
	for _, arn := range l.further {
		all = append(all, types.Certificate{CertificateArn: &arn, IsDefault: new(false)})
	}
	page, next := fake.Page(all, in.Marker, 2)
	return &elb.DescribeListenerCertificatesOutput{Certificates: page, NextMarker: next}, nil
}
