# Reports what ../policies.yaml would refuse, and lets it through. The names are those of
# ../bindings.yaml, so applying one file replaces the other.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-pool-tolerations
spec:
  policyName: berth-pool-tolerations
  validationActions: [Warn, Audit]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-pool-no-direct-placement
spec:
  policyName: berth-pool-no-direct-placement
  validationActions: [Warn, Audit]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-pool-namespaces
spec:
  policyName: berth-pool-namespaces
  validationActions: [Warn, Audit]
