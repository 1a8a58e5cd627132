package cluster

import (
	"cmp"

	sdk "github.com/aws/aws-sdk-go-v2/service/kafka"
	"github.com/aws/aws-sdk-go-v2/service/kafka/types"

	"github.com/ackord/ackord/pkg/runtime/convert"
	api "github.com/ackord/ackord/services/kafka/apis/v1alpha1"
)

func observe(c *call, cluster *types.ClusterInfo) error {
	c.Observed.KafkaVersion, c.Observed.ConfigurationInfo = Software(cluster.CurrentBrokerSoftwareInfo)
	return nil
}

// Software returns what the brokers run: the version, and the configuration unless that is MSK's default.
func Software(info *types.BrokerSoftwareInfo) (*string, *api.ConfigurationInfo) {
	software := convert.Value(info)
	if software.ConfigurationArn == nil {
		return software.KafkaVersion, nil
	}
	return software.KafkaVersion,
		&api.ConfigurationInfo{ARN: software.ConfigurationArn, Revision: software.ConfigurationRevision}
}

func startPrivate(_ *call, input *sdk.CreateClusterInput) error {
	StartPrivate(input.BrokerNodeGroupInfo)
	return nil
}

// StartPrivate leaves public and multi-VPC access to an update, since MSK refuses to create a cluster with either.
func StartPrivate(brokers *types.BrokerNodeGroupInfo) {
	if access := convert.Value(brokers).ConnectivityInfo; access != nil {
		access.VpcConnectivity = nil
		if access.PublicAccess != nil {
			access.PublicAccess.Type = new("DISABLED")
		}
	}
}

// prepareSecurity leaves out what MSK refuses even as it is: the fixed encryption, and authorities that are off.
func prepareSecurity(_ *call, input *sdk.UpdateSecurityInput) error {
	if encryption := input.EncryptionInfo; encryption != nil {
		transit := &types.EncryptionInTransit{ClientBroker: convert.Value(encryption.EncryptionInTransit).ClientBroker}
		input.EncryptionInfo = &types.EncryptionInfo{EncryptionInTransit: transit}
	}
	if tls := convert.Value(input.ClientAuthentication).Tls; tls != nil && !*cmp.Or(tls.Enabled, new(true)) {
		tls.CertificateAuthorityArnList = nil
	}
	return nil
}

// bringConfiguration sends a new configuration with the upgrade, since neither version may take the other's.
func bringConfiguration(c *call, input *sdk.UpdateClusterKafkaVersionInput) error {
	want, have := convert.Value(c.Desired.ConfigurationInfo), convert.Value(c.Observed.ConfigurationInfo)
	if want.ARN != nil && (*want.ARN != convert.Value(have.ARN) || !convert.Fits(want.Revision, have.Revision)) {
		input.ConfigurationInfo = new(configurationInfoToSDK(want))
	}
	return nil
}

// omitStaleVersion keeps the version of a policy that has been deleted from the write of a new one.
func omitStaleVersion(c *call, input *sdk.PutClusterPolicyInput) error {
	if c.Observed.Policy == nil {
		input.CurrentVersion = nil
	}
	return nil
}
