# Enforces policies.yaml. On a cluster in use, apply warn-only/ first: see docs/guard.md.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-pool-tolerations
spec:
  policyName: berth-pool-tolerations
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-pool-no-direct-placement
spec:
  policyName: berth-pool-no-direct-placement
  validationActions: [Deny]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-pool-namespaces
spec:
  policyName: berth-pool-namespaces
  validationActions: [Deny]
