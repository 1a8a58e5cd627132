package fakeopensearchservice

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/opensearch"
	"github.com/aws/aws-sdk-go-v2/service/opensearch/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
)

const overrideVersion = "override_main_response_version"

func (d *domain) check(in *opensearch.UpdateDomainConfigInput) error {
	cluster, ebs := convert.Value(in.ClusterConfig), convert.Value(in.EBSOptions)
	saml := convert.Value(convert.Value(in.AdvancedSecurityOptions).SAMLOptions)
	aiml, identity := convert.Value(in.AIMLOptions), convert.Value(in.IdentityCenterOptions)
	instanceType := string(cmp.Or(cluster.InstanceType, d.ClusterConfig.InstanceType))
	burstable := strings.HasPrefix(instanceType, "t")
	switch {
	// Reported in hashicorp/terraform-provider-aws#27371: an option that is reported may be refused.
	case in.AdvancedOptions[overrideVersion] != "":
		return invalid("Unrecognized advanced option '" + overrideVersion + "' passed in advancedOptions.")
	// Reported in ansible-collections/community.aws#1754: burstable instances cannot have Auto-Tune.
	case burstable && cmp.Or(in.AutoTuneOptions, &d.autoTune).DesiredState == "ENABLED":
		return invalid("Autotune is not supported in t2/t3 instance types.")
	// API reference, UpdateDomainConfig: speeds apply only to some types of volume. Assumed: the others refuse them.
	case ebs.VolumeType == "gp2" && (ebs.Iops != nil || ebs.Throughput != nil):
		return invalid("IOPS and throughput are not valid for gp2.")
	// Reported in awsdocs/aws-cloudformation-user-guide#1324: a volume may need more than the least throughput.
	case ebs.Throughput != nil && *ebs.Throughput < leastThroughput(ebs):
		return &types.LimitExceededException{Message: new("Throughput is too low for the volume's size.")}
	// Reported in hashicorp/terraform-provider-aws#39136: the least IOPS grow with the size too.
	case ebs.VolumeType == "gp3" && ebs.Iops != nil && *ebs.Iops < leastIOPS(ebs):
		return &types.LimitExceededException{Message: new("IOPS are too low for the volume's size.")}
	// Reported in hashicorp/terraform-provider-aws#45036: other instances refuse the engine, even as off.
	case aiml.S3VectorsEngine != nil && !strings.HasPrefix(instanceType, "or1."):
		return invalid("S3 Vectors Engine features are only supported with OR1 instance types.")
	// Reported in hashicorp/terraform-provider-aws#49992: earlier versions refuse acceleration, even as off.
	case aiml.ServerlessVectorAcceleration != nil && *d.EngineVersion < "OpenSearch_3.1":
		return invalid("Serverless Vector Acceleration features are supported from OS 3.1 version and onwards.")
	// Reported in hashicorp/terraform-provider-aws#44626: Identity Center takes no details while it is off.
	case !aws.ToBool(identity.EnabledAPIAccess) && (identity.IdentityCenterInstanceARN != nil || identity.RolesKey != ""):
		return invalid("Identity Center has details, and is not enabled.")
	// Assumed: the details of what is off are refused.
	case !aws.ToBool(cluster.DedicatedMasterEnabled) && cluster.DedicatedMasterCount != nil,
		!aws.ToBool(cluster.ZoneAwarenessEnabled) && cluster.ZoneAwarenessConfig != nil,
		!aws.ToBool(saml.Enabled) && saml.Idp != nil:
		return invalid("A setting has details, and is not enabled.")
	}
	return nil
}

func leastIOPS(ebs types.EBSOptions) int32 { return max(3000, 3*aws.ToInt32(ebs.VolumeSize)) }

// Reported in hashicorp/terraform-provider-aws#39136: each 3,000 GiB needs 250 MiB/s.
// Assumed: up to 170 GiB, half that.
func leastThroughput(ebs types.EBSOptions) int32 {
	if size := aws.ToInt32(ebs.VolumeSize); size > 170 {
		return 250 * (1 + (size-1)/3000)
	}
	return 125
}

// apply replaces each setting that is sent, but merges the maps.
func (f *Fake) apply(d *domain, in *opensearch.UpdateDomainConfigInput) {
	d.autoTune = *cmp.Or(in.AutoTuneOptions, &d.autoTune)
	d.ClusterConfig = cmp.Or(in.ClusterConfig, d.ClusterConfig)
	d.CognitoOptions = cmp.Or(in.CognitoOptions, d.CognitoOptions)
	d.DomainEndpointOptions = cmp.Or(in.DomainEndpointOptions, d.DomainEndpointOptions)
	d.EncryptionAtRestOptions = cmp.Or(in.EncryptionAtRestOptions, d.EncryptionAtRestOptions)
	d.IPAddressType = cmp.Or(in.IPAddressType, d.IPAddressType)
	d.NodeToNodeEncryptionOptions = cmp.Or(in.NodeToNodeEncryptionOptions, d.NodeToNodeEncryptionOptions)
	d.OffPeakWindowOptions = cmp.Or(in.OffPeakWindowOptions, d.OffPeakWindowOptions)
	d.SoftwareUpdateOptions = cmp.Or(in.SoftwareUpdateOptions, d.SoftwareUpdateOptions)
	d.VPCOptions = cmp.Or(convert.Ptr(in.VPCOptions, derive), d.VPCOptions)
	// Assumed: an option or a log that a request does not name stays, and a log that is off is still listed.
	maps.Copy(d.AdvancedOptions, in.AdvancedOptions)
	for name, log := range in.LogPublishingOptions {
		log.CloudWatchLogsLogGroupArn = new(strings.TrimSuffix(aws.ToString(log.CloudWatchLogsLogGroupArn), ":*") + ":*")
		convert.Put(&d.LogPublishingOptions, name, &log)
	}
	if d.EBSOptions = cmp.Or(in.EBSOptions, d.EBSOptions); convert.Value(d.EBSOptions).VolumeType == "gp3" {
		d.EBSOptions.Iops = cmp.Or(d.EBSOptions.Iops, new(leastIOPS(*d.EBSOptions)))
		d.EBSOptions.Throughput = cmp.Or(d.EBSOptions.Throughput, new(leastThroughput(*d.EBSOptions)))
	}
	if atRest := d.EncryptionAtRestOptions; *atRest.Enabled && !strings.HasPrefix(aws.ToString(atRest.KmsKeyId), "arn:") {
		atRest.KmsKeyId = new(f.ARN("kms", "key/"+cmp.Or(aws.ToString(atRest.KmsKeyId), "managed")))
	}
	if aiml := in.AIMLOptions; aiml != nil {
		d.AIMLOptions.S3VectorsEngine = cmp.Or(aiml.S3VectorsEngine, d.AIMLOptions.S3VectorsEngine)
		if queries := aiml.NaturalLanguageQueryGenerationOptions; queries != nil {
			d.AIMLOptions.NaturalLanguageQueryGenerationOptions =
				&types.NaturalLanguageQueryGenerationOptionsOutput{DesiredState: queries.DesiredState}
		}
	}
	if identity := in.IdentityCenterOptions; identity != nil {
		d.IdentityCenterOptions = &types.IdentityCenterOptions{
			EnabledAPIAccess: identity.EnabledAPIAccess, IdentityCenterInstanceARN: identity.IdentityCenterInstanceARN,
			RolesKey: identity.RolesKey,
		}
	}
	if in.AccessPolicies != nil {
		d.AccessPolicies = new(withResource(*in.AccessPolicies, *d.ARN+"/*"))
	}
	if in.AdvancedSecurityOptions != nil {
		f.secure(d, in.AdvancedSecurityOptions)
	}
}

// API reference, DescribeDomain: no master user is reported.
func (f *Fake) secure(d *domain, in *types.AdvancedSecurityOptionsInput) {
	security := d.AdvancedSecurityOptions
	security.Enabled = cmp.Or(in.Enabled, security.Enabled)
	security.InternalUserDatabaseEnabled = cmp.Or(in.InternalUserDatabaseEnabled, security.InternalUserDatabaseEnabled)
	if password := convert.Value(in.MasterUserOptions).MasterUserPassword; password != nil {
		f.Passwords[*d.DomainName] = *password
	}
	if saml := in.SAMLOptions; saml != nil {
		security.SAMLOptions = &types.SAMLOptionsOutput{Enabled: saml.Enabled, Idp: saml.Idp, RolesKey: saml.RolesKey}
	}
}

// Assumed: a statement with no Resource is stored with the whole domain as that.
func withResource(text, resource string) string {
	var policy struct {
		Version   string `json:",omitempty"`
		Statement []map[string]json.RawMessage
	}
	if json.Unmarshal([]byte(text), &policy) != nil {
		return text
	}
	for _, statement := range policy.Statement {
		if statement["Resource"] == nil {
			statement["Resource"] = json.RawMessage(`"` + resource + `"`)
		}
	}
	stored, _ := json.Marshal(policy) // It has just been read.
	return string(stored)
}

// API reference, CreateDomain: with no security group, the VPC's default one is used.
func derive(in types.VPCOptions) types.VPCDerivedInfo {
	if len(in.SecurityGroupIds) == 0 {
		in.SecurityGroupIds = []string{"sg-default"}
	}
	return types.VPCDerivedInfo{VPCId: new("vpc-1"), SubnetIds: in.SubnetIds, SecurityGroupIds: in.SecurityGroupIds}
}
