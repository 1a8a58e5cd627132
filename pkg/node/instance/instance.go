// Package instance writes the Instance object of a pod, and reads what the EC2 controller reports in it.
// The object is unstructured, so that the provider links neither the EC2 types nor the AWS SDK.
package instance

import (
	"cmp"
	"encoding/base64"
	"hash/crc32"
	"maps"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ackord/ackord/pkg/agent/protocol"
	"github.com/ackord/ackord/pkg/node/profile"
)

const (
	// NodeLabel holds the name of the node that made the object.
	NodeLabel = profile.Prefix + "node"
	// PodAnnotation holds the pod's name. The owner reference does too, but an orphaning delete removes that.
	PodAnnotation = profile.Prefix + "pod"
	namePrefix    = "pod-"
)

// Resource is that of Instance objects.
var Resource = schema.GroupVersionResource{Group: "ec2.services.k8s.aws", Version: "v1alpha1", Resource: "instances"}

// Name depends on the UID alone, so a create can be repeated, and a new pod of the same name gets another instance.
func Name(pod types.UID) string { return namePrefix + string(pod) }

// PodUID is the reverse of Name.
func PodUID(name string) (types.UID, bool) {
	uid, ok := strings.CutPrefix(name, namePrefix)
	return types.UID(uid), ok
}

type object struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              spec `json:"spec"`
}

type spec struct {
	ImageID             string                `json:"imageID"`
	InstanceType        string                `json:"instanceType"`
	SubnetID            string                `json:"subnetID,omitempty"`
	SecurityGroupIDs    []string              `json:"securityGroupIDs,omitempty"`
	IAMInstanceProfile  map[string]string     `json:"iamInstanceProfile,omitempty"`
	KeyName             string                `json:"keyName,omitempty"`
	Placement           *profile.Placement    `json:"placement,omitempty"`
	Tags                map[string]string     `json:"tags"`
	UserData            string                `json:"userData"`
	BlockDeviceMappings []profile.BlockDevice `json:"blockDeviceMappings,omitempty"`
	// DisableAPITermination is always false, so that no default of the controller keeps the instance.
	DisableAPITermination bool `json:"disableAPITermination"`
}

// For returns a pod's Instance.
func For(pod *corev1.Pod, p profile.Profile, bootstrap protocol.Bootstrap) (*unstructured.Unstructured, error) {
	userData, err := UserData(bootstrap, p.UserData)
	if err != nil {
		return nil, err
	}
	title := pod.Namespace + "/" + pod.Name
	s := spec{
		ImageID: p.ImageID, InstanceType: p.InstanceType, SecurityGroupIDs: p.SecurityGroupIDs, KeyName: p.KeyName,
		Tags: map[string]string{"Name": title[:min(len(title), 255)]}, UserData: base64.StdEncoding.EncodeToString(userData),
	}
	maps.Copy(s.Tags, p.Tags)
	if len(p.SubnetIDs) > 0 {
		s.SubnetID = p.SubnetIDs[crc32.ChecksumIEEE([]byte(pod.UID))%uint32(len(p.SubnetIDs))]
	}
	if strings.HasPrefix(p.InstanceProfile, "arn:") {
		s.IAMInstanceProfile = map[string]string{"arn": p.InstanceProfile}
	} else if p.InstanceProfile != "" {
		s.IAMInstanceProfile = map[string]string{"name": p.InstanceProfile}
	}
	if p.Placement != (profile.Placement{}) {
		s.Placement = &p.Placement
	}
	for _, device := range p.BlockDeviceMappings {
		device.EBS.DeleteOnTermination = new(true)
		s.BlockDeviceMappings = append(s.BlockDeviceMappings, device)
	}
	annotations := map[string]string{
		PodAnnotation:                          pod.Name,
		"services.k8s.aws/deletion-policy":     "delete",
		"ec2.services.k8s.aws/deletion-policy": "delete",
		"services.k8s.aws/force-delete":        "true",
	}
	if p.RoleSelector != "" {
		annotations["services.k8s.aws/role-selector"] = p.RoleSelector
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&object{
		TypeMeta: metav1.TypeMeta{APIVersion: Resource.GroupVersion().String(), Kind: "Instance"},
		ObjectMeta: metav1.ObjectMeta{
			Namespace: pod.Namespace, Name: Name(pod.UID), Labels: map[string]string{NodeLabel: pod.Spec.NodeName},
			// With these, the instance goes with its pod or its namespace even while the provider is down.
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "Pod", Name: pod.Name, UID: pod.UID}},
			Annotations:     annotations,
		},
		Spec: s,
	})
	return &unstructured.Unstructured{Object: content}, err
}

// Report is what the provider needs of an Instance's status.
type Report struct {
	ID, State, Address string
	// Reason and Message are those of the Ready condition, and Cause is AWS's reason for the state.
	Reason, Message, Cause string
	Terminal, Deleting     bool
}

// Read returns an Instance's report.
func Read(u *unstructured.Unstructured) Report {
	text := func(from map[string]any, path ...string) string {
		value, _, _ := unstructured.NestedString(from, path...)
		return value
	}
	r := Report{
		ID: text(u.Object, "status", "instanceID"), State: text(u.Object, "status", "state", "name"),
		Cause: text(u.Object, "status", "stateReason", "message"), Deleting: u.GetDeletionTimestamp() != nil,
		Address: cmp.Or(text(u.Object, "status", "observed", "privateIPAddress"), text(u.Object, "spec", "privateIPAddress")),
	}
	conditions, _, _ := unstructured.NestedSlice(u.Object, "status", "conditions")
	for _, item := range conditions {
		switch condition, _ := item.(map[string]any); text(condition, "type") {
		case "Ready":
			r.Reason, r.Message = text(condition, "reason"), text(condition, "message")
		case "ACK.Terminal":
			r.Terminal = text(condition, "status") == "True"
		}
	}
	// Status shows nothing of an instance that is Lost, so the cause is only in the message.
	if said := lostCause.FindStringSubmatch(r.Message); r.Reason == "Lost" && said != nil {
		r.Cause = said[1]
	}
	return r
}

var lostCause = regexp.MustCompile(`(?:AWS says|before it was seen ready): (.*?)\.(?: It may have held| To have|$|\n)`)

// Ended reports whether AWS has shown the machine on its way out, or gone.
func (r Report) Ended() bool {
	return r.Reason == "Lost" || r.State == "shutting-down" || r.State == "terminated"
}

// Failure returns the reason and the message with which the pod must fail, if it must.
func (r Report) Failure() (reason, message string) {
	cause := cmp.Or(r.Cause, "AWS gives no reason")
	switch {
	case r.Reason == "Failed", r.Terminal && r.ID == "":
		return "LaunchFailed", "The instance did not launch: " + r.Message
	case r.Ended():
		return "InstanceTerminated", "Instance " + r.ID + " was terminated: " + cause + "."
	case r.State == "stopping" || r.State == "stopped":
		return "InstanceStopped", "Instance " + r.ID + " was stopped: " + cause + "."
	case r.Deleting:
		return "InstanceDeleted", "The pod's Instance object was deleted."
	}
	return "", ""
}

// LaunchRefused reports an error that the controller would retry for ever, such as a lack of capacity.
func (r Report) LaunchRefused() bool {
	throttled := strings.Contains(r.Message, "RequestLimitExceeded") || strings.Contains(r.Message, "Throttl")
	return r.ID == "" && r.Reason == "AWSError" && !throttled
}
