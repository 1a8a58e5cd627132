package fakeefs

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/efs"
	"github.com/aws/aws-sdk-go-v2/service/efs/types"
)

func (f *Fake) PutFileSystemPolicy(
	_ context.Context, in *efs.PutFileSystemPolicyInput,
) (*efs.PutFileSystemPolicyOutput, error) {
	fs, err := f.available(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	// Assumed: a policy is stored with an Id, and each statement with a Sid and the file system as its Resource.
	policy := struct {
		Version   string `json:",omitempty"`
		ID        string `json:"Id"`
		Statement []map[string]json.RawMessage
	}{ID: "1"}
	if err := json.Unmarshal([]byte(*in.Policy), &policy); err != nil {
		return nil, badRequest(err.Error())
	}
	for _, statement := range policy.Statement {
		for key, value := range map[string]string{"Sid": *f.newID("efs-statement"), "Resource": *fs.FileSystemArn} {
			if statement[key] == nil {
				statement[key] = fmt.Appendf(nil, "%q", value)
			}
		}
	}
	stored, err := json.MarshalIndent(policy, "", "  ")
	fs.policy = new(string(stored))
	return &efs.PutFileSystemPolicyOutput{Policy: fs.policy}, err
}

func (f *Fake) DescribeFileSystemPolicy(
	_ context.Context, in *efs.DescribeFileSystemPolicyInput,
) (*efs.DescribeFileSystemPolicyOutput, error) {
	fs, err := f.fileSystem(*in.FileSystemId)
	if err != nil {
		return nil, err
	} else if fs.policy == nil {
		return nil, missing("PolicyNotFound", "policy")
	}
	return &efs.DescribeFileSystemPolicyOutput{FileSystemId: fs.FileSystemId, Policy: fs.policy}, nil
}

func (f *Fake) DeleteFileSystemPolicy(
	_ context.Context, in *efs.DeleteFileSystemPolicyInput,
) (*efs.DeleteFileSystemPolicyOutput, error) {
	fs, err := f.available(*in.FileSystemId)
	if err == nil {
		fs.policy = nil
	}
	return &efs.DeleteFileSystemPolicyOutput{}, err
}

// API reference, PutBackupPolicy: the status passes through ENABLING or DISABLING.
func (f *Fake) PutBackupPolicy(_ context.Context, in *efs.PutBackupPolicyInput) (*efs.PutBackupPolicyOutput, error) {
	fs, err := f.available(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	fs.backup = map[types.Status]types.Status{"ENABLED": "ENABLING", "DISABLED": "DISABLING"}[in.BackupPolicy.Status]
	f.agenda.After(10*time.Minute, func() { fs.backup = in.BackupPolicy.Status })
	return &efs.PutBackupPolicyOutput{BackupPolicy: &types.BackupPolicy{Status: fs.backup}}, nil
}

// Assumed: a file system that was never backed up has no policy, as in moto.
func (f *Fake) DescribeBackupPolicy(
	_ context.Context, in *efs.DescribeBackupPolicyInput,
) (*efs.DescribeBackupPolicyOutput, error) {
	fs, err := f.fileSystem(*in.FileSystemId)
	if err != nil {
		return nil, err
	} else if fs.backup == "" {
		return nil, missing("PolicyNotFound", "backup policy")
	}
	return &efs.DescribeBackupPolicyOutput{BackupPolicy: &types.BackupPolicy{Status: fs.backup}}, nil
}

func (f *Fake) PutLifecycleConfiguration(
	_ context.Context, in *efs.PutLifecycleConfigurationInput,
) (*efs.PutLifecycleConfigurationOutput, error) {
	fs, err := f.available(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	for _, policy := range in.LifecyclePolicies {
		// API reference, PutLifecycleConfiguration: a policy has a single transition.
		if policy.TransitionToIA != "" && (policy.TransitionToArchive != "" || policy.TransitionToPrimaryStorageClass != "") {
			return nil, badRequest("One or more LifecyclePolicy objects specified are malformed.")
		}
		// API reference, PutLifecycleConfiguration: the Archive class needs elastic throughput.
		if policy.TransitionToArchive != "" && fs.ThroughputMode != types.ThroughputModeElastic {
			return nil, badRequest("The Archive storage class needs elastic throughput.")
		}
	}
	fs.lifecycle = in.LifecyclePolicies
	return &efs.PutLifecycleConfigurationOutput{LifecyclePolicies: fs.lifecycle}, nil
}

// API reference, DescribeLifecycleConfiguration: with none, the list is empty.
func (f *Fake) DescribeLifecycleConfiguration(
	_ context.Context, in *efs.DescribeLifecycleConfigurationInput,
) (*efs.DescribeLifecycleConfigurationOutput, error) {
	fs, err := f.fileSystem(*in.FileSystemId)
	if err != nil {
		return nil, err
	}
	policies := append([]types.LifecyclePolicy{}, fs.lifecycle...)
	return &efs.DescribeLifecycleConfigurationOutput{LifecyclePolicies: policies}, nil
}
