apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: nomad-cinder-plugin
  title: Cinder CSI plugin
  description: Write the Nomad jobs that make one OpenStack cloud's disks available as volumes. Nothing is applied, and no secret is asked for.
  tags: [berth, nomad, openstack]
spec:
  type: infrastructure
  parameters:
    - title: Cloud
      required: [cloud, owner]
      properties:
        cloud:
          title: Cloud
          type: string
          description: A name that no other OpenStack cloud or project has. The plugin's id is `cinder-` and this name.
          maxLength: 40
          pattern: '^[a-z0-9]([a-z0-9-]*[a-z0-9])?$'
          ui:autofocus: true
        owner:
          title: Owner
          type: string
          description: A group that you belong to.
          ui:field: BerthOwnerPicker
        image:
          title: Image
          type: string
          description: Version 1.32.0 or later, pinned by a full version or a digest.
          default: registry.k8s.io/provider-os/cinder-csi-plugin:v1.34.1
        openstackCa:
          title: Private certificate authority
          type: boolean
          description: OpenStack's certificate is not signed by a public one.
        ignoreVolumeZone:
          title: Ignore a volume's zone
          type: boolean
          description: For a cloud in which Cinder's zones are not named like Nova's.
        rescanOnResize:
          title: Rescan a disk that has grown
          type: boolean
          description: For a hypervisor, such as VMware, that does not tell a server that its disk has grown.
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:nomad:cinder-plugin:render' }]

    - title: Nomad
      required: [cluster, namespace, datacenters]
      properties:
        cluster:
          title: Cluster
          type: string
          ui:field: BerthClusterPicker
          ui:options: { kind: nomad, mode: render }
        region:
          title: Region
          type: string
          description: By default, that of the agent to which you submit the jobs.
          ui:field: BerthRegionPicker
        namespace:
          title: Namespace
          type: string
          description: For the plugin's jobs. Whoever may run jobs in it can read the OpenStack login.
          default: storage
        datacenters:
          title: Datacenters
          type: array
          description: Those whose nodes are all servers of this cloud.
          minItems: 1
          ui:options: { orderable: false }
          items: { title: Datacenter, type: string }
        controllerNodePool:
          title: The controller's node pool
          type: string
          description: The node job runs in every pool.
          default: default
        checks: *checks

    - title: Checks
      properties:
        checks:
          type: 'null'
          ui:field: BerthChecks
          ui:options: *actions

  steps:
    - id: render
      name: Write the files
      action: berth:nomad:cinder-plugin:render
      input:
        cluster: ${{ parameters.cluster }}
        region: ${{ parameters.region }}
        namespace: ${{ parameters.namespace }}
        owner: ${{ parameters.owner }}
        cloud: ${{ parameters.cloud }}
        datacenters: ${{ parameters.datacenters }}
        controllerNodePool: ${{ parameters.controllerNodePool }}
        image: ${{ parameters.image }}
        openstackCa: ${{ parameters.openstackCa }}
        ignoreVolumeZone: ${{ parameters.ignoreVolumeZone }}
        rescanOnResize: ${{ parameters.rescanOnResize }}

  output:
    berthFiles: ${{ steps.render.output.fileContents }}
    text:
      - title: Your files
        content: |
          Nothing was changed in the cluster. Save these files in one folder, and follow its `README.md`.

          ${{ steps.render.output.filesText }}
