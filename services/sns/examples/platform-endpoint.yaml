apiVersion: sns.services.k8s.aws/v1alpha1
kind: PlatformApplication
metadata:
  name: shop-android
spec:
  name: shop-android
  platform: GCM
  platformCredential: replace-with-your-key
---
apiVersion: sns.services.k8s.aws/v1alpha1
kind: PlatformEndpoint
metadata:
  name: test-phone
spec:
  platformApplicationRef: {from: {name: shop-android}}
  token: replace-with-the-device-token
  customUserData: lab
