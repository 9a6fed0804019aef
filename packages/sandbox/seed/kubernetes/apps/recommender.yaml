# It names no node and tolerates nothing: its project puts it on the special nodes.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: recommender
  namespace: team-a-ml
spec:
  replicas: 2
  selector: { matchLabels: { app: recommender } }
  template:
    metadata:
      labels: { app: recommender }
    spec:
      containers:
        - name: main
          image: registry.example.com/recommender:1
          resources: { requests: { cpu: '1', memory: 2Gi } }
