# The legacy version of global tables. Each region must have an empty table of this name,
# with a stream of NEW_AND_OLD_IMAGES. For a new table, prefer a Table's tableReplicas.
apiVersion: dynamodb.services.k8s.aws/v1alpha1
kind: GlobalTable
metadata:
  name: profiles
spec:
  globalTableName: profiles
  replicationGroup:
    - regionName: us-east-1
    - regionName: us-west-2
