apiVersion: sns.services.k8s.aws/v1alpha1
kind: PlatformApplication
metadata:
  name: shop-android
spec:
  name: shop-android
  platform: GCM
  platformCredential: replace-with-your-key
  successFeedbackSampleRate: 10
