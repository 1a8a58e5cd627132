apiVersion: opensearchservice.services.k8s.aws/v1alpha1
kind: Domain
metadata:
  name: products
spec:
  name: products
  engineVersion: OpenSearch_2.19
  clusterConfig: {instanceType: m6g.large.search, instanceCount: 2}
  ebsOptions: {ebsEnabled: true, volumeType: gp3, volumeSize: 20}
  encryptionAtRestOptions: {enabled: true}
  nodeToNodeEncryptionOptions: {enabled: true}
  domainEndpointOptions: {enforceHTTPS: true}
  accessPolicies: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"AWS": "111122223333"}, "Action": "es:ESHttp*"}]
    }
  tags:
    team: search
