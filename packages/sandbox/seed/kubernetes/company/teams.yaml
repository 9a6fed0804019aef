apiVersion: v1
kind: Namespace
metadata:
  name: team-a
  labels:
    apps.tanzu.vmware.com/tap-ns: ''
  annotations:
    berth/owner: group:default/team-a
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: berth-workload-writer
  namespace: team-a
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: berth-workload-writer
subjects:
  - { kind: ServiceAccount, name: berth-writer, namespace: berth }
---
apiVersion: v1
kind: Namespace
metadata:
  name: team-b
  labels:
    apps.tanzu.vmware.com/tap-ns: ''
  annotations:
    berth/owner: group:default/team-b
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: berth-workload-writer
  namespace: team-b
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: berth-workload-writer
subjects:
  - { kind: ServiceAccount, name: berth-writer, namespace: berth }
