# RBAC cannot say "only in namespaces that Berth created" or "only as a dry run". Without this
# policy berth-writer could make anyone admin of kube-system, so it is applied before the account.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: berth-writer-confinement
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ['']
        apiVersions: ['*']
        operations: [CREATE]
        resources: [namespaces, pods]
      - apiGroups: [rbac.authorization.k8s.io]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [rolebindings]
  matchConditions:
    - name: is-berth-writer
      expression: request.userInfo.username == 'system:serviceaccount:berth:berth-writer'
  validations:
    - expression: >-
        request.resource.resource != 'rolebindings' ||
        (has(namespaceObject.metadata.labels) &&
        'berth/managed' in namespaceObject.metadata.labels &&
        namespaceObject.metadata.labels['berth/managed'] == 'true')
      reason: Forbidden
      message: Berth may bind roles only in namespaces labelled berth/managed=true
    - expression: request.resource.resource != 'pods' || request.dryRun
      reason: Forbidden
      message: Berth may create pods only as a dry run
    # Clusters trust these names, and Berth is admin of whatever it creates.
    - expression: >-
        request.resource.resource != 'namespaces' ||
        !object.metadata.name.matches('^(kube|kubernetes|openshift)(-|$)')
      reason: Forbidden
      message: Berth may not create a namespace with a name that the cluster reserves
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-writer-confinement
spec:
  policyName: berth-writer-confinement
  validationActions: [Deny]
