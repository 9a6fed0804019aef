apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: expand-nomad-volume
  title: Expand a Nomad volume
  description: Grow a CSI volume, idle or in use.
  tags: [berth, nomad, storage]
spec:
  type: resource
  parameters:
    - title: Volume
      required: [cluster, namespace, id, size]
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
          ui:options: { type: nomad-csi-volume }
        size:
          title: New size
          type: string
          description: The new total, with a unit, like 40Gi. A volume cannot shrink again.
          ui:field: BerthSize
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:nomad:volume:expand' }]

    - title: If Berth asks
      description: Skip this for a volume that Berth made. Of any other, Nomad hides these, and an expansion would replace them.
      properties:
        csiSecrets:
          title: CSI secrets
          type: string
          # Not oneOf, whose first option the form would choose by itself.
          enum: [none, configured]
          enumNames:
            - It has none
            - It has those that the platform team configured for its plugin
        mountFlags:
          title: Mount flags
          type: array
          description: The flags of its original spec, if it has any.
          maxItems: 20
          ui:options: { orderable: false }
          items:
            title: Flag
            type: string
            # Berth refuses these too, but by then the task would have stored them.
            pattern: '^(?!(.*,)?[^=,]*([Pp][Aa][Ss][Ss]|[Ss][Ee][Cc][Rr][Ee][Tt]|[Tt][Oo][Kk][Ee][Nn]|[Kk][Ee][Yy]|[Cc][Rr][Ee][Dd])[^=,]*=)'
            errorMessage: { pattern: 'Give no password or key here.' }
        checks: *checks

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
      name: Expand the volume
      action: berth:nomad:volume:expand
      input:
        cluster: ${{ parameters.cluster }}
        region: ${{ parameters.region }}
        namespace: ${{ parameters.namespace }}
        id: ${{ parameters.id }}
        size: ${{ parameters.size }}
        csiSecrets: ${{ parameters.csiSecrets }}
        mountFlags: ${{ parameters.mountFlags }}
        dryRun: ${{ parameters.dryRun }}

  output:
    links:
      - if: ${{ steps.run.output.entityRef }}
        title: Open the volume
        icon: catalog
        entityRef: ${{ steps.run.output.entityRef }}
    text:
      - if: ${{ steps.run.output.dryRun }}
        title: Dry run passed
        content: |
          Nothing was changed. To go ahead, choose **Start Over** and clear **Dry run**.

          ${{ steps.run.output.checksText }}
      - if: ${{ not steps.run.output.dryRun }}
        title: ${{ "Expanded" if steps.run.output.changed else "Nothing was left to do" }}
        content: ${{ steps.run.output.resultText }}
