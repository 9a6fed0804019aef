apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-a
  description: Builds the shop
spec:
  type: team
  profile: { displayName: Team A }
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-b
  description: Builds search and reporting
spec:
  type: team
  profile: { displayName: Team B }
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: platform
  description: Runs the clusters
spec:
  type: team
  profile: { displayName: Platform }
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: developer
spec:
  profile: { displayName: Developer }
  memberOf: [team-a]
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: visitor
spec:
  profile: { displayName: Visitor }
  memberOf: [team-b]
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: operator
spec:
  profile: { displayName: Operator }
  memberOf: [platform]
