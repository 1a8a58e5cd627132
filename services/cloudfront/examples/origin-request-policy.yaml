apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: OriginRequestPolicy
metadata:
  name: api
spec:
  originRequestPolicyConfig:
    name: api
    comment: Passes on the language
    cookiesConfig: {cookieBehavior: all}
    queryStringsConfig: {queryStringBehavior: all}
    headersConfig:
      headerBehavior: whitelist
      headers:
        items: [Accept-Language]
