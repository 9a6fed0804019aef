apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: expand-claim
  title: Expand a volume claim
  description: Give a Kubernetes PersistentVolumeClaim more space, without stopping its pods.
  tags: [berth, kubernetes]
spec:
  type: resource
  parameters:
    - title: Claim
      required: [cluster, namespace, id, size]
      properties:
        cluster:
          title: Cluster
          type: string
          ui:field: BerthClusterPicker
          ui:options: { kind: kubernetes }
        namespace:
          title: Namespace
          type: string
          ui:field: BerthNamespacePicker
        id:
          title: Claim
          type: string
          description: A claim that one of your groups owns.
          ui:field: BerthVolumePicker
          ui:options: { type: kubernetes-volume-claim }
        size:
          title: New size
          type: string
          description: The new total, with a unit, like 20Gi. A claim cannot shrink again.
          ui:field: BerthSize
        allReplicas:
          title: All replicas
          type: boolean
          description: For a StatefulSet's claim, give the claims of the other replicas this size too.
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:kubernetes:volume:expand' }]

    - title: Checks
      properties:
        checks:
          type: 'null'
          ui:field: BerthChecks
          ui:options: *actions
        dryRun:
          title: Dry run
          type: boolean
          description: Run the task with these checks only, and change nothing.

  steps:
    - id: expand
      name: Expand the claim
      action: berth:kubernetes:volume:expand
      input:
        cluster: ${{ parameters.cluster }}
        namespace: ${{ parameters.namespace }}
        id: ${{ parameters.id }}
        size: ${{ parameters.size }}
        allReplicas: ${{ parameters.allReplicas }}
        dryRun: ${{ parameters.dryRun }}
  output:
    links:
      - if: ${{ steps.expand.output.entityRef }}
        title: Open the claim
        icon: catalog
        entityRef: ${{ steps.expand.output.entityRef }}
    text:
      - if: ${{ steps.expand.output.dryRun }}
        title: Dry run passed
        content: |
          Nothing was changed. To go ahead, choose **Start Over** and clear **Dry run**.

          ${{ steps.expand.output.checksText }}
      - if: ${{ not steps.expand.output.dryRun }}
        title: ${{ "Expanded" if (steps.expand.output.checks | last).status == "passed" else "Not finished" }}
        content: ${{ steps.expand.output.resultText }}
