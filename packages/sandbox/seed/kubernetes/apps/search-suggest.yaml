# Healthy.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: suggestions
  namespace: team-b
  annotations:
    sandbox.berth/used: 1Gi
spec:
  storageClassName: default
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 5Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search-suggest
  namespace: team-b
spec:
  strategy: { type: Recreate }
  selector: { matchLabels: { app: search-suggest } }
  template:
    metadata:
      labels: { app: search-suggest, backstage.io/kubernetes-id: search }
    spec:
      containers:
        - name: main
          image: registry.example.com/search-suggest:1
          volumeMounts: [{ name: data, mountPath: /data }]
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: suggestions }
