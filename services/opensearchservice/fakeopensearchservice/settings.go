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
	burstable := strings.HasPrefix(string(cmp.Or(cluster.InstanceType, d.ClusterConfig.InstanceType)), "t")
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
	// Assumed: the details of what is off are refused.
	case !aws.ToBool(cluster.DedicatedMasterEnabled) && cluster.DedicatedMasterCount != nil,
		!aws.ToBool(cluster.ZoneAwarenessEnabled) && cluster.ZoneAwarenessConfig != nil,
		!aws.ToBool(saml.Enabled) && saml.Idp != nil:
		return invalid("A setting has details, and is not enabled.")
	}
	return nil
}

// Assumed: the least throughput doubles above 170 GiB.
func leastThroughput(ebs types.EBSOptions) int32 {
	if aws.ToInt32(ebs.VolumeSize) > 170 {
		return 250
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
		d.EBSOptions.Iops = cmp.Or(d.EBSOptions.Iops, new(int32(3000)))
		d.EBSOptions.Throughput = cmp.Or(d.EBSOptions.Throughput, new(leastThroughput(*d.EBSOptions)))
	}
	if atRest := d.EncryptionAtRestOptions; *atRest.Enabled && !strings.HasPrefix(aws.ToString(atRest.KmsKeyId), "arn:") {
		atRest.KmsKeyId = new(f.ARN("kms", "key/"+cmp.Or(aws.ToString(atRest.KmsKeyId), "managed")))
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
