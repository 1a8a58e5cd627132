package names

import "strings"

// initialisms are the words that are written in capitals. They are part of the
// CRDs' field names, so a change here can rename a published field. SSH, HSM
// and LNI are absent because ACK has ec2SshKey, cloudHsmClusterID and
// enableLniAtDeviceIndex.
var initialisms = byLowerCase(`
	ACL ACM ACP AMI API ARN ASN AWS AZ BGP CA CD CIDR CORS CPU CSV DB DBI DHCP DNS
	EBS EC2 ECMP ECR ECS EFS EKS ENA ENI FIFO FPGA FQDN GPU HTML HTTP HTTPS IAM
	ICMP ID IDC IO IOPS IP IPAM IPv4 IPv6 JSON JWT KMS MFA NAT OIDC RAM RBAC RDS
	SAML SDK SHA SNS SQL SQS SSE SSL TCP TDE TLS TPM TTL UDP URI URL UUID VCPU
	VGW VPC VPCE VPN XML YAML`)

// mixedCaseWords are single words, though their capitals suggest two.
var mixedCaseWords = []string{"IPv4", "IPv6", "KiB", "MiB", "GiB", "TiB", "VCpu"}

// compounds are two words, though their capitals suggest one.
var compounds = map[string][]string{
	"Ramdisk": {"Ram", "Disk"},
	"DNSA":    {"DNS", "A"},
}

// ACK lowers only the first letter of these, as in fQDN and vCPUCount.
var (
	oddNames      = map[string]bool{"CAIdentifier": true, "FQDN": true, "URI": true}
	oddFirstWords = map[string]bool{"ECPU": true, "VCPU": true}
)

func byLowerCase(list string) map[string]string {
	words := map[string]string{}
	for word := range strings.FieldsSeq(list) {
		words[strings.ToLower(word)] = word
	}
	return words
}

// spell capitalises one word. It never lowers a letter.
func spell(word string) string {
	if known, ok := initialism(word); ok && word != strings.ToUpper(word) {
		return known
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

// initialism returns the spelling of a known initialism, which may be plural
// ("Ids") or numbered ("Sha256").
func initialism(word string) (string, bool) {
	for _, stem := range []string{word, strings.TrimSuffix(word, "s"), strings.TrimRight(word, "0123456789")} {
		if known, ok := initialisms[strings.ToLower(stem)]; ok {
			return known + word[len(stem):], true
		}
	}
	return "", false
}

func isInitialism(word string) bool {
	_, ok := initialism(word)
	return ok
}
