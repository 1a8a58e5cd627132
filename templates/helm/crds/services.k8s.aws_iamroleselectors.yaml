# [[.Header]]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: iamroleselectors.services.k8s.aws
spec:
  group: services.k8s.aws
  names:
    kind: IAMRoleSelector
    listKind: IAMRoleSelectorList
    plural: iamroleselectors
    singular: iamroleselector
  scope: Cluster
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - jsonPath: .spec.arn
      name: Role
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    schema:
      openAPIV3Schema:
        description: IAMRoleSelector names the IAM role with which the objects that it matches are managed.
        type: object
        required: [spec]
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: An object must match every part that is set. With none set, every object matches.
            type: object
            required: [arn]
            properties:
              arn:
                description: The role to assume.
                type: string
                pattern: '^arn:[a-z-]+:iam::[0-9]{12}:role/.+$'
              externalID:
                description: Sent to STS in place of the controller's --assume-role-external-id.
                type: string
                minLength: 2
                maxLength: 1224
                pattern: '^[A-Za-z0-9_+=,.@:/-]+$'
              sessionPolicy:
                description: A policy document that limits each session of the role.
                type: string
                minLength: 1
              allowedRegions:
                description: The regions that objects may be in. Left out is any.
                type: array
                minItems: 1
                items:
                  type: string
                  minLength: 1
              permissionsBoundary:
                description: The ARN of the permissions boundary that each resource which can have one must have.
                type: string
                pattern: '^arn:[a-z-]+:iam::([0-9]{12}|aws):policy/.+$'
              trustedSelectors:
                description: Under the requester's permissions, the other selectors whose objects this one's may refer to.
                type: array
                items:
                  type: string
                  minLength: 1
              namespaceSelector:
                description: Matches the object's namespace.
                type: object
                properties:
                  names:
                    description: The namespace must be one of these. Empty is any.
                    type: array
                    items:
                      type: string
                  labelSelector:
                    description: Matches the namespace's labels.
                    type: object
                    properties:
                      matchLabels:
                        description: Each of these labels must be present.
                        type: object
                        additionalProperties:
                          type: string
                      matchExpressions:
                        description: Each of these tests must hold.
                        type: array
                        items:
                          type: object
                          required: [key, operator]
                          properties:
                            key:
                              description: The label to test.
                              type: string
                            operator:
                              description: How to test it.
                              type: string
                              enum: [In, NotIn, Exists, DoesNotExist]
                            values:
                              description: The values for In and NotIn.
                              type: array
                              items:
                                type: string
              resourceTypeSelector:
                description: The object must be of one of these types. Empty is any.
                type: array
                items:
                  description: A field that is left out matches anything.
                  type: object
                  properties:
                    group:
                      description: The API group, such as rds.services.k8s.aws.
                      type: string
                    version:
                      description: The API version.
                      type: string
                    kind:
                      description: The kind.
                      type: string
              resourceLabelSelector:
                description: Matches the object's labels.
                type: object
                properties:
                  matchLabels:
                    description: Each of these labels must be present.
                    type: object
                    additionalProperties:
                      type: string
                  matchExpressions:
                    description: Each of these tests must hold.
                    type: array
                    items:
                      type: object
                      required: [key, operator]
                      properties:
                        key:
                          description: The label to test.
                          type: string
                        operator:
                          description: How to test it.
                          type: string
                          enum: [In, NotIn, Exists, DoesNotExist]
                        values:
                          description: The values for In and NotIn.
                          type: array
                          items:
                            type: string
          status:
            description: Not used. Each object shows its role in the condition ACK.IAMRoleSelected.
            type: object
