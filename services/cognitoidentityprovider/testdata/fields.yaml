UserPool:
  replies:
    DescribeUserPool: {UserPool: {}}
  refusedOnEdit:
    spec.schema: AWS can only add attributes, as TestTheSchemaOnlyGrows shows.
UserPoolDomain:
  replies:
    DescribeUserPoolDomain: {DomainDescription: {}}
