# As in TAP, other roles add to this one by a label. Only the role that Berth renders has claims.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: deliverable
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: { apps.tanzu.vmware.com/aggregate-to-deliverable: 'true' }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: deliver-servers
  labels: { apps.tanzu.vmware.com/aggregate-to-deliverable: 'true' }
rules:
  - apiGroups: ['', apps]
    resources: [configmaps, services, deployments]
    verbs: ['*']
---
# Cartographer makes a chain's objects as the Workload's account.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: workload
rules:
  - apiGroups: ['', sandbox.berth]
    resources: [configmaps, steps]
    verbs: ['*']
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: default-permit-workload
  namespace: team-a
roleRef:
  { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: workload }
subjects: [{ kind: ServiceAccount, name: default, namespace: team-a }]
