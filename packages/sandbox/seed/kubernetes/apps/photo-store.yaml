# Nearly full.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: product-photos
  namespace: team-a
  annotations:
    sandbox.berth/used: 9600Mi
spec:
  storageClassName: default
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 10Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: photo-store
  namespace: team-a
spec:
  strategy: { type: Recreate }
  selector: { matchLabels: { app: photo-store } }
  template:
    metadata:
      labels: { app: photo-store, backstage.io/kubernetes-id: image-resizer }
    spec:
      containers:
        - name: main
          image: registry.example.com/photo-store:1
          volumeMounts: [{ name: data, mountPath: /photos }]
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: product-photos }
