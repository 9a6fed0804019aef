apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: restricted-project
  title: Project on a node pool
  description: Create an OpenShift project or a Kubernetes namespace whose pods run only on particular nodes.
  tags: [berth, kubernetes, openshift]
spec:
  type: project
  parameters:
    - title: Project
      required: [name, owner, cluster, nodePool]
      properties:
        name:
          title: Name
          type: string
          description: Lower-case letters, digits and dashes. Your platform may require your team's prefix.
          minLength: 2
          maxLength: 63
          pattern: '^[a-z0-9]([a-z0-9-]*[a-z0-9])?$'
          ui:autofocus: true
        owner:
          title: Owner
          type: string
          description: A group that you belong to.
          ui:field: BerthOwnerPicker
        cluster:
          title: Cluster
          type: string
          ui:field: BerthClusterPicker
          ui:options: { kind: kubernetes }
        nodePool:
          title: Node pool
          type: string
          description: The nodes that the project's pods run on. The pool must be open to one of your groups.
          ui:field: BerthNodePoolPicker
        displayName:
          title: Display name
          type: string
          description: Optional. What consoles call the project.
          maxLength: 200
        description:
          title: Description
          type: string
          description: Optional. What the project is for.
          maxLength: 2000
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:openshift:project:create' }]

    - title: Admins and quota
      description: Everything here is optional.
      properties:
        admins:
          title: Admins
          type: array
          description: Users and groups as the cluster knows them. With none, the owner is the admin.
          maxItems: 20
          ui:options: { orderable: false }
          items:
            title: Admin
            type: object
            required: [kind, name]
            properties:
              kind:
                title: Kind
                type: string
                enum: [Group, User]
                default: Group
              name:
                title: Name in the cluster
                type: string
        quota:
          title: Quota
          type: object
          description: Totals for the project.
          properties:
            cpu:
              title: CPU
              type: string
              description: Cores, like 4 or 500m.
            memory:
              title: Memory
              type: string
              description: With a unit, like 16Gi.
            storage:
              title: Storage
              type: string
              description: With a unit, like 100Gi.
            pods:
              title: Pods
              type: integer
              minimum: 1
        limitRange:
          title: Defaults for containers
          type: object
          description: What a container gets when it states no request or limit. Under a CPU or memory quota, the requests are 100m and 128Mi unless you give others.
          properties:
            cpuRequest:
              title: Default CPU request
              type: string
              description: Cores, like 100m.
            cpuLimit:
              title: Default CPU limit
              type: string
              description: Cores, like 1.
            memoryRequest:
              title: Default memory request
              type: string
              description: With a unit, like 128Mi.
            memoryLimit:
              title: Default memory limit
              type: string
              description: With a unit, like 1Gi.
        containerDefaults:
          title: Default requests under a quota
          type: boolean
          description: Without them, a container that does not state its own requests is refused.
          default: true
        networkIsolation:
          title: Isolate the network
          type: boolean
          description: Let in only the project's own pods, and OpenShift's router and monitoring.
        tapNamespace:
          title: Tanzu developer namespace
          type: boolean
          description: Have Tanzu Application Platform prepare the project for workloads.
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
    - id: create
      name: Create the project
      action: berth:openshift:project:create
      input:
        cluster: ${{ parameters.cluster }}
        name: ${{ parameters.name }}
        owner: ${{ parameters.owner }}
        nodePool: ${{ parameters.nodePool }}
        displayName: ${{ parameters.displayName }}
        description: ${{ parameters.description }}
        admins: ${{ parameters.admins }}
        quota: ${{ parameters.quota }}
        limitRange: ${{ parameters.limitRange }}
        containerDefaults: ${{ parameters.containerDefaults }}
        networkIsolation: ${{ parameters.networkIsolation }}
        tapNamespace: ${{ parameters.tapNamespace }}
        dryRun: ${{ parameters.dryRun }}

  output:
    links:
      - if: ${{ steps.create.output.entityRef }}
        title: Open the project
        icon: catalog
        entityRef: ${{ steps.create.output.entityRef }}
    text:
      - if: ${{ steps.create.output.dryRun }}
        title: Dry run passed
        content: |
          Nothing was changed. To go ahead, choose **Start Over** and clear **Dry run**.

          ${{ steps.create.output.checksText }}
      - if: ${{ not steps.create.output.dryRun }}
        title: Your project
        content: |
          The project `${{ parameters.name }}` ${{ "was created" if steps.create.output.changed else "already exists" }} on `${{ parameters.cluster }}`. Its pods run on the pool `${{ parameters.nodePool }}`, with no node selector or toleration of their own. To see where they land:

          ```
          kubectl --namespace ${{ parameters.name }} get pods --output wide
          ```
