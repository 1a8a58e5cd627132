WebACLAssociation:
  spec.resourceARN wafv2/WebACL: A web ACL cannot be put behind another.
