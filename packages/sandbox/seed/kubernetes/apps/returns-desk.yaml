# A workload whose build fails, so that its claims are never made.
apiVersion: carto.run/v1alpha1
kind: Workload
metadata:
  name: returns-desk
  namespace: team-a
  labels:
    apps.tanzu.vmware.com/workload-type: server-with-volumes
    app.kubernetes.io/part-of: shop
    backstage.io/kubernetes-id: returns-desk
  annotations:
    sandbox.berth/fail-step: image-provider
spec:
  source:
    git:
      url: https://git.example.com/shop/returns-desk.git
      ref: { branch: main }
  params:
    - name: berthStorage
      value:
        fsGroup: 1000
        volumes:
          - { name: labels, mountPath: /var/lib/labels, size: 1Gi }
          - { name: scans, mountPath: /var/lib/scans, size: 5Gi }
