# Selects workloads as a TAP supply chain does once supported_workloads lists server-with-volumes.
# No controller acts on it.
apiVersion: carto.run/v1alpha1
kind: ClusterSupplyChain
metadata:
  name: source-to-url
spec:
  selectorMatchExpressions:
    - key: apps.tanzu.vmware.com/workload-type
      operator: In
      values: [web, server, worker, server-with-volumes]
  resources:
    - name: app-config
      templateRef:
        kind: ClusterConfigTemplate
        name: volumes-template
