# Edits of several writes, or that make a revision. The suite interrupts each write.
web-acl.yaml:
  - spec:
      defaultAction: {allow: null, block: {}}
      loggingConfiguration: {logDestinationConfigs: ["arn:aws:logs:us-west-2:${account}:log-group:aws-waf-logs-shop"]}
