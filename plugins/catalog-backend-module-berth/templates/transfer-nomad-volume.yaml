apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: transfer-nomad-volume
  title: Change a Nomad volume's owner
  description: For Berth's admins. Give a volume to another group. Nothing changes in Nomad.
  tags: [berth, nomad, storage]
spec:
  type: resource
  parameters:
    - title: Volume
      required: [cluster, namespace, id, owner]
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
        owner:
          title: New owner
          type: string
          ui:field: BerthOwnerPicker
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:nomad:volume:transfer' }]

    - title: Checks
      properties:
        checks:
          type: 'null'
          ui:field: BerthChecks
          ui:options: *actions

  steps:
    - id: run
      name: Change the owner
      action: berth:nomad:volume:transfer
      input:
        cluster: ${{ parameters.cluster }}
        region: ${{ parameters.region }}
        namespace: ${{ parameters.namespace }}
        id: ${{ parameters.id }}
        owner: ${{ parameters.owner }}

  output:
    links:
      - if: ${{ steps.run.output.entityRef }}
        title: Open the volume
        icon: catalog
        entityRef: ${{ steps.run.output.entityRef }}
    text:
      - title: ${{ "Owner changed" if steps.run.output.changed else "Nothing was left to do" }}
        content: ${{ steps.run.output.resultText }}
