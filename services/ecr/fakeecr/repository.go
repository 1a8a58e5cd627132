package fakeecr

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecr/types"
)

// repositorySettings is what the fake keeps of a repository, since moto stores these as they are sent.
type repositorySettings struct {
	mutability              types.ImageTagMutability
	filters                 []types.ImageTagMutabilityExclusionFilter
	encryption              types.EncryptionConfiguration
	policy, lifecyclePolicy string
}

func (f *Fake) settingsOf(name *string) (*repositorySettings, error) {
	if settings := f.settings[*name]; settings != nil {
		return settings, nil
	}
	return nil, &types.RepositoryNotFoundException{
		Message: new("The repository with name '" + *name + "' does not exist in the registry with id '" + f.Account + "'"),
	}
}

// Assumed: the two modes with exclusions need filters, and the others take none, not even an empty list.
func checkFilters(mode types.ImageTagMutability, filters []types.ImageTagMutabilityExclusionFilter) error {
	if excludes := strings.HasSuffix(string(mode), "_WITH_EXCLUSION"); excludes && len(filters) == 0 ||
		!excludes && filters != nil {
		return invalid("imageTagMutabilityExclusionFilters", "Filters go with the modes that have exclusions")
	}
	return nil
}

// encryptionOf fills in what ECR chooses.
func (f *Fake) encryptionOf(sent *types.EncryptionConfiguration) (types.EncryptionConfiguration, error) {
	// API reference, EncryptionConfiguration: AES256 is the default.
	config := *cmp.Or(sent, &types.EncryptionConfiguration{EncryptionType: types.EncryptionTypeAes256})
	switch key := aws.ToString(config.KmsKey); {
	// Assumed: a key beside AES256 is refused.
	case config.EncryptionType == types.EncryptionTypeAes256 && config.KmsKey != nil:
		return config, invalid("kmsKey", "A key goes only with KMS")
	case config.EncryptionType == types.EncryptionTypeAes256:
	// API reference, EncryptionConfiguration: the key may be an alias, an id, or left to ECR. That its ARN is
	// reported is assumed.
	case key == "", strings.Contains(key, "alias/"):
		config.KmsKey = new(f.ARN("kms", "key/00000000-1111-2222-3333-444444444444"))
	case !strings.HasPrefix(key, "arn:"):
		config.KmsKey = new(f.ARN("kms", "key/"+key))
	}
	return config, nil
}

func (f *Fake) complete(repository *types.Repository) {
	settings := f.settings[*repository.RepositoryName]
	repository.ImageTagMutability, repository.ImageTagMutabilityExclusionFilters = settings.mutability, settings.filters
	repository.EncryptionConfiguration = &settings.encryption
}

// CreateRepository implements the operation.
func (f *Fake) CreateRepository(ctx context.Context, in *ecr.CreateRepositoryInput) (*ecr.CreateRepositoryOutput, error) {
	encryption, err := f.encryptionOf(in.EncryptionConfiguration)
	if err := cmp.Or(err, checkFilters(in.ImageTagMutability, in.ImageTagMutabilityExclusionFilters)); err != nil {
		return nil, err
	}
	out, err := f.moto.CreateRepository(ctx, &ecr.CreateRepositoryInput{
		RepositoryName: in.RepositoryName, RegistryId: in.RegistryId, Tags: in.Tags,
		ImageScanningConfiguration: in.ImageScanningConfiguration,
	})
	if err != nil {
		return nil, err
	}
	f.settings[*in.RepositoryName] = &repositorySettings{
		// API reference, CreateRepository: tags are mutable unless the call says otherwise.
		mutability: cmp.Or(in.ImageTagMutability, types.ImageTagMutabilityMutable),
		filters:    in.ImageTagMutabilityExclusionFilters, encryption: encryption,
	}
	f.complete(out.Repository)
	return out, nil
}

// DescribeRepositories implements the operation.
func (f *Fake) DescribeRepositories(
	ctx context.Context, in *ecr.DescribeRepositoriesInput,
) (*ecr.DescribeRepositoriesOutput, error) {
	out, err := f.moto.DescribeRepositories(ctx, in)
	if err != nil {
		return nil, err
	}
	for i := range out.Repositories {
		f.complete(&out.Repositories[i])
	}
	return out, nil
}

// DeleteRepository implements the operation.
func (f *Fake) DeleteRepository(ctx context.Context, in *ecr.DeleteRepositoryInput) (*ecr.DeleteRepositoryOutput, error) {
	// API reference, DeleteRepository: one with images goes only by force. moto enforces that.
	out, err := f.moto.DeleteRepository(ctx, in)
	if err == nil {
		delete(f.settings, *in.RepositoryName)
	}
	return out, err
}

// TagResource implements the operation.
func (f *Fake) TagResource(ctx context.Context, in *ecr.TagResourceInput) (*ecr.TagResourceOutput, error) {
	present, err := f.moto.ListTagsForResource(ctx, &ecr.ListTagsForResourceInput{ResourceArn: in.ResourceArn})
	if err != nil {
		return nil, err
	}
	keys := map[string]bool{}
	for _, tag := range slices.Concat(present.Tags, in.Tags) {
		keys[*tag.Key] = true
	}
	// API reference, TooManyTagsException: a repository has 50 tags at most.
	if len(keys) > 50 {
		return nil, &types.TooManyTagsException{Message: new("The list of tags on the repository is over the limit.")}
	}
	return f.moto.TagResource(ctx, in)
}

// PutImageTagMutability implements the operation.
func (f *Fake) PutImageTagMutability(
	_ context.Context, in *ecr.PutImageTagMutabilityInput,
) (*ecr.PutImageTagMutabilityOutput, error) {
	settings, err := f.settingsOf(in.RepositoryName)
	if err := cmp.Or(err, checkFilters(in.ImageTagMutability, in.ImageTagMutabilityExclusionFilters)); err != nil {
		return nil, err
	}
	settings.mutability, settings.filters = in.ImageTagMutability, in.ImageTagMutabilityExclusionFilters
	return &ecr.PutImageTagMutabilityOutput{RepositoryName: in.RepositoryName, ImageTagMutability: settings.mutability}, nil
}
