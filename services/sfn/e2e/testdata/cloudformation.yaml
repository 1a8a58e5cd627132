# Facts from CloudFormation's resource schemas of August 2026, and why a kind differs from them. See docs/testing.md.
Activity:
  type: AWS::StepFunctions::Activity
  identifier: [Arn]
  createOnly: [Name, EncryptionConfiguration]
  actions: [kms:DescribeKey, states:CreateActivity, states:DeleteActivity, states:DescribeActivity,
    states:ListTagsForResource, states:TagResource, states:UntagResource]
StateMachine:
  type: AWS::StepFunctions::StateMachine
  identifier: [Arn]
  createOnly: [StateMachineName, StateMachineType]
  writeOnly: [Definition, DefinitionS3Location, DefinitionSubstitutions]
  actions: [iam:PassRole, s3:GetObject, states:CreateStateMachine, states:DeleteStateMachine,
    states:DescribeStateMachine, states:ListTagsForResource, states:TagResource, states:UntagResource,
    states:UpdateStateMachine]
  names: {StateMachineName: spec.name, StateMachineType: spec.type_}
  reasons:
    - for: [writeOnly Definition]
      because: it is the form as an object. Ours is the text, which DescribeStateMachine returns
    - for: [writeOnly DefinitionS3Location, writeOnly DefinitionSubstitutions, s3:GetObject]
      because: CloudFormation builds the text from them itself
StateMachineAlias:
  type: AWS::StepFunctions::StateMachineAlias
  identifier: [Arn]
  createOnly: [Name]
  writeOnly: [DeploymentPreference]
  actions: [cloudwatch:DescribeAlarms, states:CreateStateMachineAlias, states:DeleteStateMachineAlias,
    states:DescribeStateMachineAlias, states:UpdateStateMachineAlias]
  reasons:
    - for: [writeOnly DeploymentPreference, cloudwatch:DescribeAlarms]
      because: CloudFormation shifts the traffic itself, and the API has no such setting
