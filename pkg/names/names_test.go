package names

import (
	"go/token"
	"regexp"
	"strings"
	"testing"
)

var spellings = []struct{ aws, goName, json, snake, unexported string }{
	{"MaxIdleConnectionsPercent", "MaxIdleConnectionsPercent", "maxIdleConnectionsPercent", "max_idle_connections_percent", "maxIdleConnectionsPercent"},
	{"Identifier", "Identifier", "identifier", "identifier", "identifier"},
	{"CacheSecurityGroup", "CacheSecurityGroup", "cacheSecurityGroup", "cache_security_group", "cacheSecurityGroup"},
	{"DBInstanceIdentifier", "DBInstanceIdentifier", "dbInstanceIdentifier", "db_instance_identifier", "dbInstanceIdentifier"},
	{"VpcSecurityGroupIds", "VPCSecurityGroupIDs", "vpcSecurityGroupIDs", "vpc_security_group_ids", "vpcSecurityGroupIDs"},
	{"KmsKeyId", "KMSKeyID", "kmsKeyID", "kms_key_id", "kmsKeyID"},
	{"RoleArns", "RoleARNs", "roleARNs", "role_arns", "roleARNs"},
	{"Api", "API", "api", "api", "api"},
	{"RestAPIs", "RestAPIs", "restAPIs", "rest_apis", "restAPIs"},
	{"DBIsReady", "DBIsReady", "dbIsReady", "db_is_ready", "dbIsReady"},
	{"VpcId", "VPCID", "vpcID", "vpc_id", "vpcID"},
	{"HITId", "HITID", "hitID", "hit_id", "hitID"},
	{"NatGateway", "NATGateway", "natGateway", "nat_gateway", "natGateway"},
	{"DhcpOptions", "DHCPOptions", "dhcpOptions", "dhcp_options", "dhcpOptions"},
	{"CidrIpv6", "CIDRIPv6", "cidrIPv6", "cidr_ipv6", "cidrIPv6"},
	{"CodeSha256", "CodeSHA256", "codeSHA256", "code_sha256", "codeSHA256"},
	{"MemoryGiBPerVCpu", "MemoryGiBPerVCPU", "memoryGiBPerVCPU", "memory_gib_per_vcpu", "memoryGiBPerVCPU"},
	{"VCpuCount", "VCPUCount", "vCPUCount", "vcpu_count", "vcpuCount"},
	{"URI", "URI", "uRI", "uri", "uri"},
	{"Type", "Type", "type", "type", "typeValue"},
	{"range", "Range", "range", "range", "rangeValue"},
	{"Error", "Error", "error", "error", "errorValue"},
	{"KMS_KEY_NOT_FOUND", "KMSKeyNotFound", "kmsKeyNotFound", "kms_key_not_found", "kmsKeyNotFound"},
	{"s3:ObjectCreated:*", "S3ObjectCreated", "s3ObjectCreated", "s3_object_created", "s3ObjectCreated"},
	{"2xlarge", "X2xlarge", "x2xlarge", "x2xlarge", "x2xlarge"},
	{"", "X", "x", "x", "x"},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		got := [...]string{Go(c.aws), JSON(c.aws), Snake(c.aws), Unexported(c.aws)}
		if want := [...]string{c.goName, c.json, c.snake, c.unexported}; got != want {
			t.Errorf("%q gives %q, want %q", c.aws, got, want)
		}
	}
}

func TestPluralOfAnAcronym(t *testing.T) {
	for kind, want := range map[string]string{"Ids": "ids", "Api": "apis", "Acl": "acls", "WebACL": "webacls"} {
		if got := Plural(kind); got != want {
			t.Errorf("Plural(%q) = %q, want %q", kind, got, want)
		}
	}
}

func TestPluralOfAnAlias(t *testing.T) {
	if got := Plural("StateMachineAlias"); got != "statemachinealiases" {
		t.Errorf("got %q", got)
	}
}

func FuzzNames(f *testing.F) {
	for _, c := range spellings {
		f.Add(c.aws)
	}
	for _, seed := range []string{"ec_2", "IP_v4", "größe", "\xff", "_", "A_B", "1.2"} {
		f.Add(seed)
	}
	snake := regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)
	f.Fuzz(func(t *testing.T, name string) {
		goName := Go(name)
		if !token.IsIdentifier(goName) || !token.IsExported(goName) {
			t.Errorf("Go = %q, not an exported identifier", goName)
		}
		if again := Go(goName); again != goName {
			t.Errorf("Go = %q, then %q", goName, again)
		}
		if got := JSON(name); got != JSON(goName) || !strings.EqualFold(got, goName) {
			t.Errorf("JSON = %q, but %q from %q", got, JSON(goName), goName)
		}
		if got := Unexported(name); !token.IsIdentifier(got) || token.IsExported(got) {
			t.Errorf("Unexported = %q", got)
		}
		if got := Words(name); strings.Join(got, "") != goName {
			t.Errorf("Words = %q, Go = %q", got, goName)
		}
		if got := Snake(name); !snake.MatchString(got) {
			t.Errorf("Snake = %q", got)
		}
		if got := Plural(name); got == "" || got != strings.ToLower(got) {
			t.Errorf("Plural = %q", got)
		}
	})
}
