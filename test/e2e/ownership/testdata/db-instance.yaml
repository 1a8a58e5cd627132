apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata:
  name: app
  finalizers: [finalizers.rds.services.k8s.aws/DBInstance]
spec:
  dbInstanceIdentifier: app
  dbInstanceClass: db.t4g.micro
  engine: postgres
  engineVersion: "16.4"
  allocatedStorage: 20
  masterUsername: app
  masterUserPassword: {name: app-password, key: password}
  availabilityZone: "$ZONE"
  backupRetentionPeriod: 1
  copyTagsToSnapshot: false
  deletionProtection: false
  enableIAMDatabaseAuthentication: false
  monitoringInterval: 0
  multiAZ: false
  performanceInsightsEnabled: false
  preferredBackupWindow: 03:00-03:30
  preferredMaintenanceWindow: sun:05:00-sun:05:30
  publiclyAccessible: false
  storageEncrypted: false
  storageType: gp2
  tags:
    - {key: team, value: checkout}
status:
  ackResourceMetadata: {arn: "$ARN", ownerAccountID: "$ACCOUNT", region: $REGION}
  dbInstanceStatus: available
  dbiResourceID: "$ID"
  conditions:
    - {type: ACK.ResourceSynced, status: "True", reason: "", message: Resource synced successfully, lastTransitionTime: "2025-03-01T10:00:00Z"}
    - {type: ACK.LateInitialized, status: "True", reason: Late initialization successful, message: Late initialization successful}
