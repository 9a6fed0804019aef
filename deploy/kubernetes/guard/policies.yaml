# Keeps other namespaces' pods off a node pool. Needs Kubernetes 1.30; see docs/guard.md.
# These do nothing until they are bound, by bindings.yaml or by warn-only/bindings.yaml.
#
# The resources nodepools.berth and nodes.berth, and their verbs, exist only in RBAC. They are checked
# without a namespace, so that a Role with "*" in it does not grant them.

# A taint yields to any pod that tolerates it, so only the pool's own namespaces may.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: berth-pool-tolerations
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ['']
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods]
    namespaceSelector:
      matchExpressions:
        - { key: berth/pool-exempt, operator: NotIn, values: ['true'] }
  matchConditions:
    - name: outside-system-namespaces
      expression: "!request.namespace.matches('^(kube-system$|openshift-)')"
  variables:
    - name: ownPool
      expression: namespaceObject.metadata.?labels[?'berth/pool'].orValue('')
    # A pod from before the guard must still be able to change, or it could never lose a finalizer.
    # Lifting a scheduling gate hands it to the scheduler, though, as creating it would.
    - name: countsAsNew
      expression: >-
        request.operation == 'CREATE' ||
        size(object.spec.?schedulingGates.orValue([])) < size(oldObject.spec.?schedulingGates.orValue([]))
    - name: added
      expression: >-
        object.spec.?tolerations.orValue([]).filter(toleration,
        variables.countsAsNew || !(toleration in oldObject.spec.?tolerations.orValue([])))
    # An empty key matches every taint, and an empty effect every effect.
    - name: reachingPools
      expression: >-
        variables.added.filter(toleration,
        toleration.?key.orValue('') in ['berth/pool', ''] &&
        toleration.?effect.orValue('') in ['NoSchedule', ''])
  validations:
    # A pod that names its node, as that of `kubectl debug node` does, gains nothing by a toleration.
    # Without a node name the verb is not enough: operators that hold it pass on their users' tolerations.
    - expression: >-
        variables.reachingPools.all(toleration,
        variables.ownPool != '' &&
        toleration.?value.orValue('') == variables.ownPool &&
        toleration.?operator.orValue('') in ['Equal', '']) ||
        (object.spec.?nodeName.orValue('') != '' &&
        authorizer.group('berth').resource('nodepools').check('place').allowed())
      reason: Forbidden
      messageExpression: >-
        'Pods in ' + request.namespace + ' may tolerate ' +
        (variables.ownPool == '' ? 'no node pool' : 'only berth/pool=' + variables.ownPool) +
        '. Remove the toleration for berth/pool, and give every other one a key. ' +
        'The namespace of a node agent needs the label berth/pool-exempt=true'
---
# Only the scheduler looks at a NoSchedule taint. A policy cannot look a node up, and a pod may
# name one that has yet to join, so this covers all nodes but those that RBAC grants by name.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: berth-pool-no-direct-placement
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: ['']
        apiVersions: [v1]
        operations: [CREATE]
        resources: [pods, pods/binding, bindings]
    namespaceSelector:
      matchExpressions:
        - { key: berth/pool-exempt, operator: NotIn, values: ['true'] }
  matchConditions:
    - name: outside-system-namespaces
      expression: "!request.namespace.matches('^(kube-system$|openshift-)')"
    - name: is-not-the-scheduler
      expression: request.userInfo.username != 'system:kube-scheduler'
  variables:
    - name: isBinding
      expression: request.kind.kind == 'Binding'
    - name: nodeName
      expression: "variables.isBinding ? '' : string(dyn(object).spec.?nodeName.orValue(''))"
  validations:
    - expression: >-
        (!variables.isBinding && variables.nodeName == '') ||
        authorizer.group('berth').resource('nodepools').check('place').allowed() ||
        (variables.nodeName != '' &&
        authorizer.group('berth').resource('nodes').name(variables.nodeName).check('place').allowed())
      reason: Forbidden
      message: >-
        Picking a node with spec.nodeName or a Binding needs the verb place on nodepools.berth.
        Use a node selector, or add --node-name='' to oc debug.
        The namespace of a node agent needs the label berth/pool-exempt=true
---
# The other two policies trust a namespace's name and labels.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: berth-pool-namespaces
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      # Both subresources can change labels and annotations too.
      - apiGroups: ['']
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [namespaces, namespaces/status, namespaces/finalize]
  variables:
    - name: isNew
      expression: request.operation == 'CREATE'
    - name: labels
      expression: object.metadata.?labels.orValue({})
    - name: annotations
      expression: object.metadata.?annotations.orValue({})
    - name: formerLabels
      expression: 'variables.isNew ? {} : oldObject.metadata.?labels.orValue({})'
    - name: formerAnnotations
      expression: 'variables.isNew ? {} : oldObject.metadata.?annotations.orValue({})'
    - name: keepsPlacement
      expression: >-
        variables.labels[?'berth/pool'] == variables.formerLabels[?'berth/pool'] &&
        ['scheduler.alpha.kubernetes.io/node-selector', 'openshift.io/node-selector',
        'scheduler.alpha.kubernetes.io/defaultTolerations'].all(key,
        variables.annotations[?key] == variables.formerAnnotations[?key])
    - name: changesExemption
      expression: >-
        variables.labels[?'berth/pool-exempt'] != variables.formerLabels[?'berth/pool-exempt'] ||
        (variables.isNew && object.metadata.name.startsWith('openshift-'))
  validations:
    # Moving a namespace needs the right to the pool that it leaves, and to the one that it joins.
    - expression: >-
        variables.keepsPlacement ||
        [variables.formerLabels, variables.labels].all(labels, !('berth/pool' in labels) ||
        authorizer.group('berth').resource('nodepools').name(labels['berth/pool']).check('assign').allowed())
      reason: Forbidden
      message: Setting a namespace's pool, or its node selector or tolerations in a pool, needs the verb assign on that pool in nodepools.berth
    - expression: >-
        !variables.changesExemption ||
        authorizer.group('berth').resource('nodepools').check('exempt').allowed()
      reason: Forbidden
      message: The label berth/pool-exempt and names that begin with openshift- need the verb exempt on nodepools.berth
