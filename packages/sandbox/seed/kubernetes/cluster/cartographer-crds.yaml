# Stand-ins for Cartographer's definitions: the same names and fields, and as little validation.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workloads.carto.run
spec:
  group: carto.run
  scope: Namespaced
  names: { kind: Workload, plural: workloads, singular: workload }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                image: { type: string }
                serviceAccountName: { type: string }
                source:
                  type: object
                  properties:
                    image: { type: string }
                    subPath: { type: string }
                    git:
                      type: object
                      properties:
                        url: { type: string }
                        ref:
                          type: object
                          properties:
                            branch: { type: string }
                            tag: { type: string }
                            commit: { type: string }
                params:
                  type: array
                  items:
                    type: object
                    required: [name, value]
                    properties:
                      name: { type: string }
                      value: { x-kubernetes-preserve-unknown-fields: true }
                env:
                  type: array
                  items:
                    { type: object, x-kubernetes-preserve-unknown-fields: true }
                serviceClaims:
                  type: array
                  items:
                    { type: object, x-kubernetes-preserve-unknown-fields: true }
                build:
                  { type: object, x-kubernetes-preserve-unknown-fields: true }
                resources:
                  { type: object, x-kubernetes-preserve-unknown-fields: true }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clustersupplychains.carto.run
spec:
  group: carto.run
  scope: Cluster
  names:
    {
      kind: ClusterSupplyChain,
      plural: clustersupplychains,
      singular: clustersupplychain,
    }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec: { type: object, x-kubernetes-preserve-unknown-fields: true }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterconfigtemplates.carto.run
spec:
  group: carto.run
  scope: Cluster
  names:
    kind: ClusterConfigTemplate
    plural: clusterconfigtemplates
    singular: clusterconfigtemplate
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterdeliveries.carto.run
spec:
  group: carto.run
  scope: Cluster
  names: { kind: ClusterDelivery, plural: clusterdeliveries }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          { type: object, x-kubernetes-preserve-unknown-fields: true }
