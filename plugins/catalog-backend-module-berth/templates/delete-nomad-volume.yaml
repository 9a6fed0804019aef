apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: delete-nomad-volume
  title: Delete a Nomad volume
  description: Remove an unused volume from Nomad. Its disk is kept, unless you choose to destroy it.
  tags: [berth, nomad, storage]
spec:
  type: resource
  parameters:
    - title: Volume
      required: [cluster, namespace, id, confirm]
      properties:
        cluster:
          title: Cluster
          type: string
          ui:field: BerthClusterPicker
          ui:options: { kind: nomad }
        region:
          title: Region
          type: string
          ui:field: BerthRegionPicker
        namespace:
          title: Namespace
          type: string
          ui:field: BerthNamespacePicker
        id:
          title: Volume
          type: string
          ui:field: BerthVolumePicker
        confirm:
          title: The id again
          type: string
          description: Type the volume's id to confirm. That of a host volume is its UUID.
        destroy:
          title: Destroy the disk and its data
          type: boolean
          description: This cannot be undone. Without it the disk stays, and you can register it again. A host volume can only be destroyed.
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:nomad:volume:delete' }]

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
    - id: run
      name: Delete the volume
      action: berth:nomad:volume:delete
      input:
        cluster: ${{ parameters.cluster }}
        region: ${{ parameters.region }}
        namespace: ${{ parameters.namespace }}
        id: ${{ parameters.id }}
        confirm: ${{ parameters.confirm }}
        destroy: ${{ parameters.destroy }}
        dryRun: ${{ parameters.dryRun }}

  output:
    text:
      - if: ${{ steps.run.output.dryRun }}
        title: Dry run passed
        content: |
          Nothing was changed. To go ahead, choose **Start Over** and clear **Dry run**.

          ${{ steps.run.output.checksText }}
      - if: ${{ not steps.run.output.dryRun }}
        title: ${{ "Removed" if steps.run.output.changed else "Nothing was left to do" }}
        content: ${{ steps.run.output.resultText }}
