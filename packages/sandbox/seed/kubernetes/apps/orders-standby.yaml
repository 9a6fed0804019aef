# Healthy. With it, orders-db has storage on both Nomad and Kubernetes.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: orders-replica
  namespace: team-a
  annotations:
    sandbox.berth/used: 8Gi
spec:
  storageClassName: default
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 20Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders-standby
  namespace: team-a
spec:
  strategy: { type: Recreate }
  selector: { matchLabels: { app: orders-standby } }
  template:
    metadata:
      labels: { app: orders-standby, backstage.io/kubernetes-id: orders-db }
    spec:
      containers:
        - name: main
          image: registry.example.com/orders-standby:1
          volumeMounts: [{ name: data, mountPath: /var/lib/postgresql }]
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: orders-replica }
