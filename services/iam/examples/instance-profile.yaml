apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: web-server
spec:
  name: web-server
  assumeRolePolicyDocument: |
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": "sts:AssumeRole"}]
    }
---
apiVersion: iam.services.k8s.aws/v1alpha1
kind: InstanceProfile
metadata:
  name: web-server
spec:
  name: web-server
  roleRef:
    from: {name: web-server}
  tags:
    team: web
