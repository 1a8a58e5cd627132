moto: ssm
kinds:
  Document:
    spec:
      name: orders
      documentType: Command
      documentFormat: JSON
      content: |
        {"schemaVersion": "2.2", "description": "orders",
         "mainSteps": [{"action": "aws:runShellScript", "name": "run"}]}
      tags: {team: first}
    edit: {tags: {team: second}}
  MaintenanceWindow:
    spec:
      name: orders
      schedule: rate(1 day)
      duration: 2
      cutoff: 1
      allowUnassociatedTargets: false
      tags: {team: first}
    edit: {tags: {team: second}}
    sameToken: reply
  Parameter:
    # The value comes from a Secret, so its drift goes unseen.
    spec: {name: orders, type: String, value: {name: secret, key: value}, tags: {team: first}}
    edit: {tags: {team: second}}
  PatchBaselineForPatchGroup:
    spec: {baselineID: pb-0123456789abcdef0, patchGroup: orders}
    notMade: moto's read crashes unless it is told the operating system
lacks:
  Activation: CreateActivation
  Association: CreateAssociation
  CloudConnector: CreateCloudConnector
  OpsItem: CreateOpsItem
  OpsMetadata: CreateOpsMetadata
  PatchBaseline: GetPatchBaseline
  ResourceDataSync: CreateResourceDataSync
  ResourcePolicy: PutResourcePolicy
