# Whoever may create a Deployment or a Workload can ask for a pod that owns its node, and whoever
# may patch a claim can have it collected as garbage. This lets berth-writer send only the fields
# that Berth uses. Each list names what is allowed, so a field that Kubernetes adds is refused.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: berth-workload-confinement
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ['', apps, carto.run]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [persistentvolumeclaims, services, deployments, workloads]
  matchConditions:
    - name: is-berth-writer
      expression: request.userInfo.username == 'system:serviceaccount:berth:berth-writer'
  variables:
    - name: creates
      expression: "request.operation == 'CREATE' ? request.resource.resource : ''"
    - name: changes
      expression: "request.operation == 'UPDATE' ? request.resource.resource : ''"
    - name: spec
      expression: dyn(object.spec)
    - name: oldSpec
      expression: dyn(oldObject.spec)
    - name: pod
      expression: variables.spec.template.spec
    - name: params
      expression: 'has(variables.spec.params) ? variables.spec.params : []'
    - name: oldParams
      expression: 'has(variables.oldSpec.params) ? variables.oldSpec.params : []'
  validations:
    # The API server has already filled in its defaults, so those are listed too.
    - expression: >-
        variables.creates != 'deployments' || (
        !has(variables.spec.template.metadata.annotations) &&
        variables.pod.all(key, key in ['containers', 'volumes', 'securityContext',
        'serviceAccount', 'serviceAccountName', 'automountServiceAccountToken',
        'dnsPolicy', 'restartPolicy', 'schedulerName', 'terminationGracePeriodSeconds']) &&
        has(variables.pod.automountServiceAccountToken) && !variables.pod.automountServiceAccountToken &&
        variables.pod.securityContext.all(key, key in ['fsGroup', 'fsGroupChangePolicy']) &&
        (!has(variables.pod.volumes) || variables.pod.volumes.all(volume, has(volume.persistentVolumeClaim))) &&
        variables.pod.containers.all(container,
        container.all(key, key in ['name', 'image', 'ports', 'env', 'resources', 'volumeMounts',
        'imagePullPolicy', 'terminationMessagePath', 'terminationMessagePolicy']) &&
        (!has(container.ports) || container.ports.all(port, !has(port.hostPort))) &&
        (!has(container.env) || container.env.all(variable, !has(variable.valueFrom)))))
      reason: Forbidden
      message: Berth may deploy only a plain pod that mounts claims, with no token, secret or access to its node
    # The config template volumes-template copies the volumes param into the pod, whatever it holds.
    - expression: >-
        variables.creates != 'workloads' || variables.params.all(param,
        param.name in ['pvSize', 'berthStorage', 'ports', 'serviceAccount'] ||
        (param.name == 'volumes' && param.value.volumes.all(volume,
        has(volume.persistentVolumeClaim) && volume.all(key, key in ['name', 'persistentVolumeClaim']))))
      reason: Forbidden
      message: Berth may give a workload only ports, an account and volumes that are claims
    - expression: >-
        variables.creates != 'services' ||
        (variables.spec.type == 'ClusterIP' && !has(variables.spec.externalIPs))
      reason: Forbidden
      message: Berth may create a Service only inside the cluster
    - expression: >-
        variables.creates != 'persistentvolumeclaims' ||
        variables.spec.all(key, key in ['accessModes', 'resources', 'storageClassName', 'volumeMode'])
      reason: Forbidden
      message: Berth may not point a claim at a particular volume or at another's data
    - expression: >-
        variables.changes == '' ||
        ['labels', 'annotations', 'finalizers', 'ownerReferences'].all(key,
        key in dyn(object.metadata)
        ? key in dyn(oldObject.metadata) && dyn(object.metadata)[key] == dyn(oldObject.metadata)[key]
        : !(key in dyn(oldObject.metadata))) &&
        [variables.spec, variables.oldSpec].all(spec, spec.all(key,
        key == (variables.changes == 'workloads' ? 'params' : 'resources') ||
        (key in variables.spec && key in variables.oldSpec && variables.spec[key] == variables.oldSpec[key]))) &&
        variables.params.filter(param, param.name != 'pvSize') ==
        variables.oldParams.filter(param, param.name != 'pvSize')
      reason: Forbidden
      message: Berth may change nothing but a claim's size or a workload's pvSize
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: berth-workload-confinement
spec:
  policyName: berth-workload-confinement
  validationActions: [Deny]
