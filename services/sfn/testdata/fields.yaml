StateMachine:
  notSentOnEdit:
    spec.publish: Switching it off needs no call. Switching it on publishes, as TestAnAliasFollowsWhatIsPublished shows.
