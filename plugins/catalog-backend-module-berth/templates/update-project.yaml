apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: update-project
  title: Change a project
  description: Give a project another quota, other defaults for containers or other admins.
  tags: [berth, kubernetes, openshift]
spec:
  type: project
  parameters:
    - title: Project
      required: [cluster, name]
      properties:
        cluster:
          title: Cluster
          type: string
          ui:field: BerthClusterPicker
          ui:options: { kind: kubernetes }
        name:
          title: Project
          type: string
          ui:field: BerthProjectPicker
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:openshift:project:update' }]

    - title: Changes
      description: What you leave empty stays as it is.
      properties:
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
        admins:
          title: Admins
          type: array
          description: Users and groups as the cluster knows them, in place of all present admins.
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
        checks: *checks

    - title: Checks
      properties:
        checks:
          type: 'null'
          ui:field: BerthChecks
          ui:options: *actions

  steps:
    - id: run
      name: Change the project
      action: berth:openshift:project:update
      input:
        cluster: ${{ parameters.cluster }}
        name: ${{ parameters.name }}
        quota: ${{ parameters.quota }}
        limitRange: ${{ parameters.limitRange }}
        containerDefaults: ${{ parameters.containerDefaults }}
        admins: ${{ parameters.admins }}

  output:
    links:
      - if: ${{ steps.run.output.entityRef }}
        title: Open the project
        icon: catalog
        entityRef: ${{ steps.run.output.entityRef }}
    text:
      - title: ${{ "Changed" if steps.run.output.changed else "Nothing was left to do" }}
        content: ${{ steps.run.output.resultText }}
