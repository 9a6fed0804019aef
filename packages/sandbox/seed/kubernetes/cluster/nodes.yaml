# Nodes with no machine behind them. The real scheduler places pods on them.
apiVersion: v1
kind: Node
metadata:
  name: normal-1
  labels:
    kubernetes.io/hostname: normal-1
    kubernetes.io/os: linux
    type: normal
  annotations:
    volumes.kubernetes.io/controller-managed-attach-detach: 'true'
status:
  capacity: { cpu: '8', memory: 32Gi, pods: '110' }
  allocatable: { cpu: '8', memory: 32Gi, pods: '110' }
  conditions: [{ type: Ready, status: 'True' }]
---
apiVersion: v1
kind: Node
metadata:
  name: normal-2
  labels:
    kubernetes.io/hostname: normal-2
    kubernetes.io/os: linux
    type: normal
  annotations:
    volumes.kubernetes.io/controller-managed-attach-detach: 'true'
status:
  capacity: { cpu: '8', memory: 32Gi, pods: '110' }
  allocatable: { cpu: '8', memory: 32Gi, pods: '110' }
  conditions: [{ type: Ready, status: 'True' }]
---
apiVersion: v1
kind: Node
metadata:
  name: special-1
  labels:
    kubernetes.io/hostname: special-1
    kubernetes.io/os: linux
    type: special
    berth/pool: special
  annotations:
    volumes.kubernetes.io/controller-managed-attach-detach: 'true'
spec:
  taints: [{ key: berth/pool, value: special, effect: NoSchedule }]
status:
  capacity: { cpu: '8', memory: 32Gi, pods: '110' }
  allocatable: { cpu: '8', memory: 32Gi, pods: '110' }
  conditions: [{ type: Ready, status: 'True' }]
---
apiVersion: v1
kind: Node
metadata:
  name: special-2
  labels:
    kubernetes.io/hostname: special-2
    kubernetes.io/os: linux
    type: special
    berth/pool: special
  annotations:
    volumes.kubernetes.io/controller-managed-attach-detach: 'true'
spec:
  taints: [{ key: berth/pool, value: special, effect: NoSchedule }]
status:
  capacity: { cpu: '8', memory: 32Gi, pods: '110' }
  allocatable: { cpu: '8', memory: 32Gi, pods: '110' }
  conditions: [{ type: Ready, status: 'True' }]
