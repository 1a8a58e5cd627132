Service:
  refusedOnEdit:
    spec.launchType: ECS only moves a service between its launch type and capacity providers
