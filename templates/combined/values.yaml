
# The values above apply to every service.
services:
[[- range .Services]]
  [[.]]:
    # An IAM role for this service, which the pod's own identity may assume. If empty, it acts as the pod.
    roleARN: ""
    # Values from above that differ for this service. Those that describe the pod cannot.
    values: {}
[[- end]]
