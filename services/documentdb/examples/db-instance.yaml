apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBCluster
metadata:
  name: catalog
spec:
  dbClusterIdentifier: catalog
  engine: docdb
  storageEncrypted: true
  masterUsername: app
  manageMasterUserPassword: true
---
apiVersion: documentdb.services.k8s.aws/v1alpha1
kind: DBInstance
metadata:
  name: catalog-1
spec:
  dbInstanceIdentifier: catalog-1
  dbClusterRef: {from: {name: catalog}}
  engine: docdb
  dbInstanceClass: db.r6g.large
