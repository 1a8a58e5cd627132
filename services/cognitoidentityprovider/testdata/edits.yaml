# Edits of several writes, or that make a revision. The suite interrupts each write.
user-pool.yaml:
  - spec:
      deletionProtection: ACTIVE
      schema:
        - {name: email, attributeDataType: String, required: true, mutable: true}
        - {name: plan, attributeDataType: String, mutable: true}
        - {name: shop, attributeDataType: String, mutable: true}
  - spec: {deletionProtection: INACTIVE}
