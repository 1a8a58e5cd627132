apiVersion: apps/v1
kind: Deployment
metadata:
  name: uploader
spec:
  selector:
    matchLabels: {app: uploader}
  template:
    metadata:
      labels: {app: uploader}
    spec:
      # No pod is made until the Role is Ready, for only then does this ServiceAccount exist.
      serviceAccountName: uploader
      containers:
        - name: uploader
          image: public.ecr.aws/aws-cli/aws-cli:latest
          command: [sh, -c, 'while date | aws s3 cp - "s3://$BUCKET/heartbeat"; do sleep 60; done']
          # The container does not start until the Bucket is Ready, for only then does this ConfigMap exist.
          env:
            - name: BUCKET
              valueFrom:
                configMapKeyRef: {name: uploads, key: name}
            - name: AWS_REGION
              valueFrom:
                configMapKeyRef: {name: uploads, key: region}
---
apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata:
  name: uploads
spec:
  name: example-app-uploads
  connection:
    configMap: uploads
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: uploader
spec:
  name: example-app-uploader
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{
        "Effect": "Allow",
        "Principal": {"Federated": "arn:aws:iam::111122223333:oidc-provider/oidc.eks.us-west-2.amazonaws.com/id/EXAMPLE"},
        "Action": "sts:AssumeRoleWithWebIdentity",
        "Condition": {"StringEquals": {
          "oidc.eks.us-west-2.amazonaws.com/id/EXAMPLE:aud": "sts.amazonaws.com",
          "oidc.eks.us-west-2.amazonaws.com/id/EXAMPLE:sub": "system:serviceaccount:default:uploader"
        }}
      }]
    }
  inlinePolicies:
    upload: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Action": "s3:PutObject", "Resource": "arn:aws:s3:::example-app-uploads/*"}]
      }
  connection:
    serviceAccount: uploader
