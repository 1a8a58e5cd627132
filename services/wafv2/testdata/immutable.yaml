WebACL:
  spec.applicationConfig: UpdateWebACL takes only the entries that the web ACL has.
