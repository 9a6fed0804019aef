# A small supply chain with the steps of TAP's for a prebuilt image, and Berth's template as one of them.
apiVersion: carto.run/v1alpha1
kind: ClusterSupplyChain
metadata:
  name: contract
spec:
  selector:
    apps.tanzu.vmware.com/workload-type: server-with-volumes
    app.kubernetes.io/part-of: contract
  resources:
    - name: image-provider
      templateRef: { kind: ClusterImageTemplate, name: image }
    - name: config-provider
      templateRef: { kind: ClusterConfigTemplate, name: pod }
      images: [{ name: image, resource: image-provider }]
    - name: app-config
      templateRef:
        { kind: ClusterConfigTemplate, name: berth-server-with-volumes }
      configs: [{ name: config, resource: config-provider }]
    - name: config-writer
      templateRef: { kind: ClusterTemplate, name: writer }
      configs: [{ name: config, resource: app-config }]
