apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: register-nomad-volume
  title: Register a Nomad volume
  description: Make a disk that already exists known to Nomad, by its id or from a volume spec.
  tags: [berth, nomad, storage]
spec:
  type: resource
  parameters:
    - title: Place
      required: [cluster, namespace, owner]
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
        owner:
          title: Owner
          type: string
          description: One of your groups. Only its members can change or delete this later.
          ui:field: BerthOwnerPicker
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:nomad:volume:register' }]

    - title: Disk
      description: Paste a spec, or give the id, plugin and disk id. A disk that Berth kept gets back what its last volume had.
      properties:
        spec:
          title: Volume spec
          type: string
          description: In HCL or JSON, as for "nomad volume register", without secrets. Leave it empty to use the fields below.
          ui:field: BerthSecretText
        id:
          title: Id
          type: string
          description: What jobs give as the volume's source, such as orders-data.
        plugin:
          title: Plugin
          type: string
          ui:field: BerthPluginPicker
        externalId:
          title: Disk id
          type: string
          description: Its id in the storage system, such as a Cinder volume's UUID.
        accessMode:
          title: Access mode
          type: string
          description: By default single-node-writer, the only one that Cinder has.
          enum:
            [
              single-node-writer,
              single-node-reader-only,
              multi-node-reader-only,
              multi-node-single-writer,
              multi-node-multi-writer,
            ]
        fsType:
          title: File system
          type: string
          description: Such as xfs. By default the plugin chooses.
        mountFlags:
          title: Mount flags
          type: array
          description: Such as noatime. Never a password or a key.
          maxItems: 20
          ui:options: { orderable: false }
          items:
            title: Flag
            type: string
            # Berth refuses these too, but by then the task would have stored them.
            pattern: '^(?!(.*,)?[^=,]*([Pp][Aa][Ss][Ss]|[Ss][Ee][Cc][Rr][Ee][Tt]|[Tt][Oo][Kk][Ee][Nn]|[Kk][Ee][Yy]|[Cc][Rr][Ee][Dd])[^=,]*=)'
            errorMessage: { pattern: 'Give no password or key here.' }
        topology:
          title: Topology
          type: object
          description: The segments that a node must have, such as the disk's zone. They cannot be changed later.
          additionalProperties: { type: string }
          ui:backstage: { review: { explode: false } }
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
      name: Register the volume
      action: berth:nomad:volume:register
      input:
        cluster: ${{ parameters.cluster }}
        region: ${{ parameters.region }}
        namespace: ${{ parameters.namespace }}
        owner: ${{ parameters.owner }}
        # The scaffolder masks the very name of an input that exists only with secrets.
        spec: ${{ secrets.spec or parameters.spec or "" }}
        id: ${{ parameters.id }}
        plugin: ${{ parameters.plugin }}
        externalId: ${{ parameters.externalId }}
        accessMode: ${{ parameters.accessMode }}
        fsType: ${{ parameters.fsType }}
        mountFlags: ${{ parameters.mountFlags }}
        topology: ${{ parameters.topology }}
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
        title: ${{ "Registered" if steps.run.output.changed else "Nothing was left to do" }}
        content: ${{ steps.run.output.resultText }}
