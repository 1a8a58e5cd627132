apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: User
metadata:
  name: shop
spec:
  userID: shop
  userName: shop
  engine: redis
  accessString: on ~shop:* +@all
  authenticationMode: {type: iam}
---
apiVersion: elasticache.services.k8s.aws/v1alpha1
kind: UserGroup
metadata:
  name: shop
spec:
  userGroupID: shop
  engine: redis
  userIDs: [default] # A group for Redis OSS needs a user who is named default.
  userRefs:
    - from: {name: shop}
