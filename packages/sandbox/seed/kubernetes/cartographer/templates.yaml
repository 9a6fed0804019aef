# Each template makes a Step, which a stand-in finishes by copying its input to its output.
apiVersion: carto.run/v1alpha1
kind: ClusterImageTemplate
metadata:
  name: image
spec:
  imagePath: .status.output
  healthRule: { singleConditionType: Ready }
  template:
    apiVersion: sandbox.berth/v1alpha1
    kind: Step
    metadata:
      name: $(workload.metadata.name)$-image
    spec:
      input: $(workload.spec.image)$
---
# As TAP's conventions do, this runs the server as user 1000, and as the account that the param names.
apiVersion: carto.run/v1alpha1
kind: ClusterConfigTemplate
metadata:
  name: pod
spec:
  configPath: .status.output
  healthRule: { singleConditionType: Ready }
  params: [{ name: serviceAccount, default: default }]
  template:
    apiVersion: sandbox.berth/v1alpha1
    kind: Step
    metadata:
      name: $(workload.metadata.name)$-pod
    spec:
      input:
        metadata:
          labels: $(workload.metadata.labels)$
        spec:
          serviceAccountName: $(params.serviceAccount)$
          containers:
            - name: workload
              image: $(image)$
              securityContext: { runAsUser: 1000 }
---
# kapp deploys what this one is given.
apiVersion: carto.run/v1alpha1
kind: ClusterTemplate
metadata:
  name: writer
spec:
  healthRule: { singleConditionType: Ready }
  params: [{ name: serviceAccount, default: default }]
  template:
    apiVersion: sandbox.berth/v1alpha1
    kind: Step
    metadata:
      name: $(workload.metadata.name)$-config-writer
    spec:
      serviceAccount: $(params.serviceAccount)$
      input: $(config)$
---
# Marks this as a cluster that also runs what it builds.
apiVersion: carto.run/v1alpha1
kind: ClusterDelivery
metadata:
  name: delivery-basic
spec:
  selector: { app.tanzu.vmware.com/deliverable-type: web }
