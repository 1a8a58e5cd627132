ScalableTarget:
  status: {tagged: true}
  notSentAtCreate:
    spec.tags: A hook sends them only if spec has some, as TestATargetWithTagsIsCreatedWithThem shows.
