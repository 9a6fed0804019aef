# A restricted project, as berth:openshift:project:create makes it.
apiVersion: v1
kind: Namespace
metadata:
  name: team-a-ml
  labels:
    berth/managed: 'true'
    berth/pool: special
  annotations:
    berth/owner: group:default/team-a
    berth/admins-and-quota: '{"admins":[{"kind":"Group","name":"team-a"}],"quota":{"requests.cpu":"4","requests.memory":"16Gi","pods":"10"},"defaults":{"defaultRequest":{"cpu":"100m","memory":"128Mi"}}}'
    scheduler.alpha.kubernetes.io/node-selector: type=special
    scheduler.alpha.kubernetes.io/defaultTolerations: '[{"key":"berth/pool","operator":"Equal","value":"special","effect":"NoSchedule"}]'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: berth-workload-writer
  namespace: team-a-ml
  labels: { berth/managed: 'true' }
  annotations: { berth/owner: 'group:default/team-a' }
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: berth-workload-writer
subjects:
  - { kind: ServiceAccount, name: berth-writer, namespace: berth }
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: berth-quota
  namespace: team-a-ml
  labels: { berth/managed: 'true' }
  annotations: { berth/owner: 'group:default/team-a' }
spec:
  hard: { requests.cpu: '4', requests.memory: 16Gi, pods: '10' }
---
apiVersion: v1
kind: LimitRange
metadata:
  name: berth-defaults
  namespace: team-a-ml
  labels: { berth/managed: 'true' }
  annotations: { berth/owner: 'group:default/team-a' }
spec:
  limits:
    - { type: Container, defaultRequest: { cpu: 100m, memory: 128Mi } }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: berth-admins
  namespace: team-a-ml
  labels: { berth/managed: 'true' }
  annotations: { berth/owner: 'group:default/team-a' }
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: admin
subjects:
  - { apiGroup: rbac.authorization.k8s.io, kind: Group, name: team-a }
