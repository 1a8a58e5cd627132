RuleGroup:
  setups: &nested
    - fields: ["spec.rules[].statement.andStatement", "spec.rules[].statement.orStatement"]
      values: ["statements: [labelMatchStatement: {key: a}]", "statements: [labelMatchStatement: {key: b}]"]
    - fields: ["spec.rules[].statement.notStatement"]
      values: ["statement: {labelMatchStatement: {key: a}}", "statement: {labelMatchStatement: {key: b}}"]
    - fields:
        - spec.rules[].statement.managedRuleGroupStatement.scopeDownStatement
        - spec.rules[].statement.rateBasedStatement.scopeDownStatement
      values: ["labelMatchStatement: {key: a}", "labelMatchStatement: {key: b}"]
WebACL:
  setups: *nested
  notSentAtCreate: &own
    spec.loggingConfiguration.resourceARN: The web ACL's own is sent, so that no other's logging is replaced.
    spec.loggingConfiguration.managedByFirewallManager: Only Firewall Manager can say so.
  notSentOnEdit: *own
