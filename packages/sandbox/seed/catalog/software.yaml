apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: shop
  description: Takes orders and shows the products
spec:
  owner: team-a
---
apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: discovery
  description: Helps customers find products
spec:
  owner: team-b
---
apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: infrastructure
  description: Shared services of the clusters
spec:
  owner: platform
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: orders-db
  description: The PostgreSQL database that holds every order
  annotations:
    backstage.io/kubernetes-id: orders-db
    nomad.io/job-id: orders-db
    nomad.io/namespace: team-a
spec:
  type: database
  lifecycle: production
  owner: team-a
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: image-resizer
  description: Scales product photos, on the autoscaled nodes
  annotations:
    backstage.io/kubernetes-id: image-resizer
    nomad.io/job-id: image-resizer
    nomad.io/namespace: team-a
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: search
  description: Full-text search over the products
  annotations:
    backstage.io/kubernetes-id: search
    nomad.io/job-id: search
    nomad.io/namespace: team-b
spec:
  type: service
  lifecycle: production
  owner: team-b
  system: discovery
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: log-archiver
  description: Compresses old logs onto a local disk
  annotations:
    nomad.io/job-id: log-archiver
    nomad.io/namespace: platform
spec:
  type: service
  lifecycle: production
  owner: platform
  system: infrastructure
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: autoscaler
  description: Adds and removes Nomad clients as the load changes
  annotations:
    nomad.io/job-id: autoscaler
    nomad.io/namespace: platform
spec:
  type: service
  lifecycle: production
  owner: platform
  system: infrastructure
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: invoices
  description: Writes the invoices, once its volume can be mounted
  annotations:
    nomad.io/job-id: invoices
    nomad.io/namespace: team-a
spec:
  type: service
  lifecycle: experimental
  owner: team-a
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: invoice-archive
  description: Keeps every invoice that the shop has sent
  annotations:
    backstage.io/kubernetes-id: invoice-archive
    backstage.io/kubernetes-namespace: team-a
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: returns-desk
  description: Takes back parcels and prints their labels
  annotations:
    backstage.io/kubernetes-id: returns-desk
    backstage.io/kubernetes-namespace: team-a
spec:
  type: service
  lifecycle: experimental
  owner: team-a
  system: shop
