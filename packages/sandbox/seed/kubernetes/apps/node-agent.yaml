# Runs on every node, those of a pool too: the guard exempts kube-system.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-agent
  namespace: kube-system
spec:
  selector: { matchLabels: { app: node-agent } }
  template:
    metadata:
      labels: { app: node-agent }
    spec:
      tolerations: [{ operator: Exists }]
      containers:
        - name: main
          image: registry.example.com/node-agent:1
          resources: { requests: { cpu: 100m, memory: 128Mi } }
