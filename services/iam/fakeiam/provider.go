package fakeiam

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/ackord/ackord/test/harness/fake"
)

type provider = iam.GetOpenIDConnectProviderOutput

// editProvider applies a change to a copy, and keeps that if it is valid.
func (f *Fake) editProvider(arn *string, change func(*provider) error) error {
	if f.providers[*arn] == nil {
		return noSuchEntity("OpenIDConnect Provider not found for arn " + *arn)
	}
	edited := *f.providers[*arn]
	if err := cmp.Or(change(&edited), checkProvider(&edited)); err != nil {
		return err
	}
	f.providers[*arn] = &edited
	return nil
}

func checkProvider(p *provider) error {
	switch {
	// Reported in hashicorp/terraform-provider-aws#29963: an empty list of thumbprints is refused.
	case len(p.ThumbprintList) == 0:
		return invalidInput("Thumbprint list must contain at least one entry.")
	// Reported in terraform-aws-modules/terraform-aws-eks#2632: five is the most, whatever the refusal says.
	case len(p.ThumbprintList) > 5:
		return invalidInput("Thumbprint list must contain fewer than 5 entries.")
	// API reference, CreateOpenIDConnectProvider: a hundred clients is the most.
	// Assumed: the refusal is like that for IAM's other quotas.
	case len(p.ClientIDList) > 100:
		return limitExceeded("Cannot exceed quota for ClientIdsPerOpenIdConnectProvider: 100")
	// API reference, UpdateOpenIDConnectProvider: an Identity Center instance needs a context provider.
	case p.IdentityCenterInstanceArn != nil && p.ContextProvider == nil:
		return invalidInput("An Identity Center instance needs a context provider.")
	}
	return nil
}

// Assumed: thumbprints come back in lower case, and in IAM's own order.
func storedThumbprints(written []string) []string {
	return slices.Sorted(slices.Values(strings.Fields(strings.ToLower(strings.Join(written, " ")))))
}

// CreateOpenIDConnectProvider keeps the provider in memory, since moto lacks most of its operations.
func (f *Fake) CreateOpenIDConnectProvider(
	_ context.Context, in *iam.CreateOpenIDConnectProviderInput,
) (*iam.CreateOpenIDConnectProviderOutput, error) {
	// API reference, CreateOpenIDConnectProvider: the URL must begin with https://.
	// Reported in kubernetes-sigs/cluster-api-provider-aws#4017: a read leaves that out.
	issuer, secure := strings.CutPrefix(*in.Url, "https://")
	if !secure {
		return nil, fake.Errorf("ValidationError", "Invalid Open ID Connect Provider URL")
	}
	arn := f.arn("oidc-provider/" + issuer)
	if f.providers[arn] != nil {
		return nil, &types.EntityAlreadyExistsException{Message: new("Provider with url " + *in.Url + " already exists.")}
	}
	// Reported in aws-controllers-k8s/community#2450: IAM finds a thumbprint if it is given none.
	if in.ThumbprintList == nil {
		in.ThumbprintList = []string{strings.Repeat("f", 40)}
	}
	made := &provider{
		Url: &issuer, CreateDate: new(f.Now()), ClientIDList: in.ClientIDList, Tags: in.Tags,
		ThumbprintList:  storedThumbprints(in.ThumbprintList),
		ContextProvider: in.ContextProvider, IdentityCenterInstanceArn: in.IdentityCenterInstanceArn,
	}
	if err := checkProvider(made); err != nil {
		return nil, err
	}
	f.providers[arn] = made
	return &iam.CreateOpenIDConnectProviderOutput{OpenIDConnectProviderArn: &arn, Tags: in.Tags}, nil
}

// GetOpenIDConnectProvider shows a provider.
func (f *Fake) GetOpenIDConnectProvider(
	_ context.Context, in *iam.GetOpenIDConnectProviderInput,
) (*iam.GetOpenIDConnectProviderOutput, error) {
	arn := in.OpenIDConnectProviderArn
	return f.providers[*arn], f.editProvider(arn, func(*provider) error { return nil })
}

// ListOpenIDConnectProviders lists them all.
func (f *Fake) ListOpenIDConnectProviders(
	context.Context, *iam.ListOpenIDConnectProvidersInput,
) (*iam.ListOpenIDConnectProvidersOutput, error) {
	var all []types.OpenIDConnectProviderListEntry
	for arn := range f.providers {
		all = append(all, types.OpenIDConnectProviderListEntry{Arn: &arn})
	}
	return &iam.ListOpenIDConnectProvidersOutput{OpenIDConnectProviderList: all}, nil
}

// DeleteOpenIDConnectProvider succeeds for one that is gone too.
func (f *Fake) DeleteOpenIDConnectProvider(
	_ context.Context, in *iam.DeleteOpenIDConnectProviderInput,
) (*iam.DeleteOpenIDConnectProviderOutput, error) {
	delete(f.providers, *in.OpenIDConnectProviderArn)
	return &iam.DeleteOpenIDConnectProviderOutput{}, nil
}

// UpdateOpenIDConnectProviderThumbprint replaces the list.
func (f *Fake) UpdateOpenIDConnectProviderThumbprint(
	_ context.Context, in *iam.UpdateOpenIDConnectProviderThumbprintInput,
) (*iam.UpdateOpenIDConnectProviderThumbprintOutput, error) {
	err := f.editProvider(in.OpenIDConnectProviderArn, func(p *provider) error {
		p.ThumbprintList = storedThumbprints(in.ThumbprintList)
		return nil
	})
	return &iam.UpdateOpenIDConnectProviderThumbprintOutput{}, err
}

// UpdateOpenIDConnectProvider changes one setting.
func (f *Fake) UpdateOpenIDConnectProvider(
	_ context.Context, in *iam.UpdateOpenIDConnectProviderInput,
) (*iam.UpdateOpenIDConnectProviderOutput, error) {
	return &iam.UpdateOpenIDConnectProviderOutput{}, f.editProvider(in.OpenIDConnectProviderArn, func(p *provider) error {
		ofContext := in.ContextProvider != nil || in.RemoveContextProvider
		// API reference, UpdateOpenIDConnectProvider: a request changes the context provider or the instance, not both.
		switch ofInstance := in.IdentityCenterInstanceArn != nil || in.RemoveIdentityCenterInstance; {
		case ofContext == ofInstance:
			return invalidInput("A request changes either the context provider or the Identity Center instance.")
		case ofContext:
			p.ContextProvider = in.ContextProvider
		default:
			p.IdentityCenterInstanceArn = in.IdentityCenterInstanceArn
		}
		return nil
	})
}

func without[T any](items []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), unwanted)
}

// AddClientIDToOpenIDConnectProvider takes one that is there already too.
func (f *Fake) AddClientIDToOpenIDConnectProvider(
	_ context.Context, in *iam.AddClientIDToOpenIDConnectProviderInput,
) (*iam.AddClientIDToOpenIDConnectProviderOutput, error) {
	err := f.editProvider(in.OpenIDConnectProviderArn, func(p *provider) error {
		p.ClientIDList = append(without(p.ClientIDList, func(id string) bool { return id == *in.ClientID }), *in.ClientID)
		return nil
	})
	return &iam.AddClientIDToOpenIDConnectProviderOutput{}, err
}

// RemoveClientIDFromOpenIDConnectProvider takes one that is not there too.
func (f *Fake) RemoveClientIDFromOpenIDConnectProvider(
	_ context.Context, in *iam.RemoveClientIDFromOpenIDConnectProviderInput,
) (*iam.RemoveClientIDFromOpenIDConnectProviderOutput, error) {
	err := f.editProvider(in.OpenIDConnectProviderArn, func(p *provider) error {
		p.ClientIDList = without(p.ClientIDList, func(id string) bool { return id == *in.ClientID })
		return nil
	})
	return &iam.RemoveClientIDFromOpenIDConnectProviderOutput{}, err
}

// TagOpenIDConnectProvider adds or replaces tags.
func (f *Fake) TagOpenIDConnectProvider(
	_ context.Context, in *iam.TagOpenIDConnectProviderInput,
) (*iam.TagOpenIDConnectProviderOutput, error) {
	return &iam.TagOpenIDConnectProviderOutput{}, f.editProvider(in.OpenIDConnectProviderArn, func(p *provider) error {
		for _, added := range in.Tags {
			p.Tags = append(without(p.Tags, func(tag types.Tag) bool { return *tag.Key == *added.Key }), added)
		}
		return nil
	})
}

// UntagOpenIDConnectProvider removes tags.
func (f *Fake) UntagOpenIDConnectProvider(
	_ context.Context, in *iam.UntagOpenIDConnectProviderInput,
) (*iam.UntagOpenIDConnectProviderOutput, error) {
	return &iam.UntagOpenIDConnectProviderOutput{}, f.editProvider(in.OpenIDConnectProviderArn, func(p *provider) error {
		p.Tags = without(p.Tags, func(tag types.Tag) bool { return slices.Contains(in.TagKeys, *tag.Key) })
		return nil
	})
}
