apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: VPCOrigin
metadata:
  name: shop
spec:
  vpcOriginEndpointConfig:
    name: shop
    # Or loadBalancerRef.
    arn: arn:aws:elasticloadbalancing:us-west-2:111122223333:loadbalancer/app/shop/50dc6c495c0c9188
    httpPort: 80
    httpsPort: 443
    originProtocolPolicy: https-only
    originSSLProtocols:
      items: [TLSv1.2]
