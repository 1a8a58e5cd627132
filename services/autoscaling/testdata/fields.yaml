AutoScalingGroup:
  setups:
    - {fields: [spec.tagPropagateAtLaunch], spec: {tags: {key: value}}}
