apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: nomad-autoscaler
  title: Autoscaler for OpenStack servers
  description: Write the job, policies and set-up files for a pool of Nomad clients that grows and shrinks. Nothing is applied, and no secret is asked for.
  tags: [berth, nomad, openstack]
spec:
  type: infrastructure
  parameters:
    - title: Pool
      required: [name, owner, max]
      properties:
        name:
          title: Name
          type: string
          description: Lower-case letters, digits and dashes. It names the servers, and must be unique in the OpenStack project.
          maxLength: 40
          pattern: '^[a-z0-9]([a-z0-9-]*[a-z0-9])?$'
          ui:autofocus: true
        owner:
          title: Owner
          type: string
          description: A group that you belong to.
          ui:field: BerthOwnerPicker
        min:
          title: Fewest servers
          type: integer
          description: At least 1, because the autoscaler cannot measure an empty pool.
          minimum: 1
          default: 1
        max:
          title: Most servers
          type: integer
          minimum: 1
        cpuTarget:
          title: CPU target
          type: integer
          description: The percentage of the pool's CPU that jobs should reserve.
          minimum: 1
          maximum: 100
          default: 70
        memoryTarget:
          title: Memory target
          type: integer
          description: The percentage of the pool's memory that jobs should reserve.
          minimum: 1
          maximum: 100
          default: 70
        cooldown:
          title: Cooldown
          type: string
          description: The pause after a move. Make it longer than a server takes to join.
          default: 10m
        drainDeadline:
          title: Drain deadline
          type: string
          description: How long allocations may take to leave a server that is being removed.
          default: 15m
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:nomad:autoscaler:render' }]

    - title: Nomad
      required: [cluster, namespace, datacenter, nomadAddress]
      properties:
        cluster:
          title: Cluster
          type: string
          ui:field: BerthClusterPicker
          ui:options: { kind: nomad, mode: render }
        region:
          title: Region
          type: string
          description: Needed unless the region is called global.
          ui:field: BerthRegionPicker
        namespace:
          title: Namespace
          type: string
          description: For the autoscaler's job. Whoever may run jobs in it can read the secrets.
          default: autoscaler
        datacenter:
          title: Datacenter
          type: string
          description: Of the new clients and of the autoscaler.
        nomadAddress:
          title: Nomad's address
          type: string
          description: As the autoscaler reaches it, like https://nomad.example.com:4646.
          pattern: '^[^@?]*$'
          errorMessage:
            { pattern: Give an address with no password or token in it. }
        clientCertificate:
          title: Client certificate
          type: boolean
          description: Nomad's https address asks for one.
          default: true
        nodeClass:
          title: Node class
          type: string
          description: A class that only the new clients have. By default, the pool's name.
        nodePool:
          title: Node pool
          type: string
          description: The new clients' node pool. By default, the pool's name.
        jobNodePool:
          title: The autoscaler's own node pool
          type: string
          default: default
        checks: *checks

    - title: OpenStack
      required: [image, flavor, network]
      properties:
        image:
          title: Image
          type: string
          description: The name of an image that starts a Nomad client.
        flavor:
          title: Flavor
          type: string
        network:
          title: Network
          type: string
        zones:
          title: Availability zones
          type: array
          description: With none, any zone is used.
          ui:options: { orderable: false }
          items: { title: Zone, type: string }
        securityGroups:
          title: Security groups
          type: array
          ui:options: { orderable: false }
          items: { title: Security group, type: string }
        nameAttribute:
          title: Name attribute
          type: string
          description: The node attribute that holds a server's name in Nova.
          default: unique.hostname
        openstackRegion:
          title: OpenStack region
          type: string
          default: RegionOne
        openstackCa:
          title: Private certificate authority
          type: boolean
          description: OpenStack's certificate is not signed by a public one.
        checks: *checks

    - title: Downloads
      description: Nomad runs a download only if it has the checksum that you give here.
      required: [autoscalerChecksum, pluginChecksum]
      properties:
        autoscalerVersion:
          title: Autoscaler version
          type: string
          default: 0.5.0
        autoscalerChecksum:
          title: Autoscaler checksum
          type: string
          description: The sum on the `linux_amd64` line of that version's `SHA256SUMS` file, on [releases.hashicorp.com](https://releases.hashicorp.com/nomad-autoscaler/).
        pluginVersion:
          title: Nova plugin version
          type: string
          default: 0.6.0
        pluginChecksum:
          title: Nova plugin checksum
          type: string
          description: What `sha256sum` prints for the `linux-amd64` archive of [that release](https://github.com/jorgemarey/nomad-nova-autoscaler/releases).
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
      action: berth:nomad:autoscaler:render
      input:
        cluster: ${{ parameters.cluster }}
        region: ${{ parameters.region }}
        namespace: ${{ parameters.namespace }}
        owner: ${{ parameters.owner }}
        name: ${{ parameters.name }}
        datacenter: ${{ parameters.datacenter }}
        nodeClass: ${{ parameters.nodeClass }}
        nodePool: ${{ parameters.nodePool }}
        jobNodePool: ${{ parameters.jobNodePool }}
        nomadAddress: ${{ parameters.nomadAddress }}
        clientCertificate: ${{ parameters.clientCertificate }}
        min: ${{ parameters.min }}
        max: ${{ parameters.max }}
        cpuTarget: ${{ parameters.cpuTarget }}
        memoryTarget: ${{ parameters.memoryTarget }}
        cooldown: ${{ parameters.cooldown }}
        drainDeadline: ${{ parameters.drainDeadline }}
        image: ${{ parameters.image }}
        flavor: ${{ parameters.flavor }}
        network: ${{ parameters.network }}
        zones: ${{ parameters.zones }}
        securityGroups: ${{ parameters.securityGroups }}
        nameAttribute: ${{ parameters.nameAttribute }}
        openstackRegion: ${{ parameters.openstackRegion }}
        openstackCa: ${{ parameters.openstackCa }}
        autoscalerVersion: ${{ parameters.autoscalerVersion }}
        autoscalerChecksum: ${{ parameters.autoscalerChecksum }}
        pluginVersion: ${{ parameters.pluginVersion }}
        pluginChecksum: ${{ parameters.pluginChecksum }}

  output:
    berthFiles: ${{ steps.render.output.fileContents }}
    text:
      - title: Your files
        content: |
          Nothing was changed in the cluster. Save these files in one folder, and follow its `README.md`.

          ${{ steps.render.output.filesText }}
