apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: nomad-stateful-service
  title: Stateful service on Nomad
  description: Run a service with a disk, such as MySQL, where its volumes can be reached.
  tags: [berth, nomad, storage]
spec:
  type: service
  parameters:
    - title: Service
      required: [cluster, namespace, name, owner]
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
        name:
          title: Name
          type: string
          description: The job's id, in lower-case letters, digits and dashes.
        owner:
          title: Owner
          type: string
          description: One of your groups.
          ui:field: BerthOwnerPicker
        driver:
          title: Driver
          type: string
          default: docker
          enum: [docker, exec]
          enumNames: [Docker, Exec (a program of the node)]
        image:
          title: Image
          type: string
          description: For Docker, such as mysql:8.4.
        command:
          title: Command
          type: string
          description: Required for exec. For Docker, in place of the image's own.
        argsText:
          title: Arguments
          type: string
          description: One a line, without quotes. Anyone who may read the job in Nomad sees them.
          ui:field: BerthSecretText
          ui:options: { rows: 4 }
        cpu: { title: CPU in MHz, type: integer, default: 500, minimum: 1 }
        memory:
          { title: Memory in MiB, type: integer, default: 512, minimum: 10 }
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:nomad:job:create' }]

    - title: Volumes
      required: [volumes]
      properties:
        volumes:
          title: Volumes
          type: array
          description: The job runs where all of them can be reached.
          minItems: 1
          maxItems: 8
          ui:options: { orderable: false }
          items:
            title: ''
            type: object
            required: [source, mountPath]
            properties:
              source:
                title: Volume
                type: string
                ui:field: BerthVolumePicker
                ui:options: { value: name }
              mountPath:
                title: Mount path
                type: string
                description: Such as /var/lib/mysql.
              readOnly: { title: Read-only, type: boolean }
        checks: *checks

    - title: Options
      description: Everything here is optional.
      properties:
        ports:
          title: Ports
          type: array
          description: Where the service listens.
          ui:options: { orderable: false }
          items:
            title: ''
            type: object
            required: [name, port]
            properties:
              name: { title: Name, type: string, description: Such as db. }
              port: { title: Port, type: integer, minimum: 1, maximum: 65535 }
        healthCheck:
          title: Health check
          type: object
          properties:
            port:
              {
                title: Port name,
                type: string,
                description: One of the ports above.,
              }
            path:
              {
                title: HTTP path,
                type: string,
                description: 'Without one, the check only connects.',
              }
        envText:
          title: Environment
          type: string
          description: One NAME=value a line. Anyone who may read the job in Nomad sees them, so a password belongs under Secrets.
          ui:field: BerthSecretText
          ui:options: { rows: 4 }
        secrets:
          title: Secrets
          type: array
          description: Items of the Nomad variable nomad/jobs/<name>. The service starts once they are stored there.
          ui:options: { orderable: false }
          items:
            title: ''
            type: object
            required: [env, key]
            properties:
              env:
                {
                  title: Environment variable,
                  type: string,
                  description: Such as MYSQL_ROOT_PASSWORD.,
                }
              key:
                {
                  title: Item,
                  type: string,
                  description: 'Its name, and not its value.',
                }
        nodePool:
          title: Node pool
          type: string
          description: By default, one whose nodes can reach the volumes.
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
      name: Plan and run the job
      action: berth:nomad:job:create
      input:
        cluster: ${{ parameters.cluster }}
        region: ${{ parameters.region }}
        namespace: ${{ parameters.namespace }}
        name: ${{ parameters.name }}
        owner: ${{ parameters.owner }}
        driver: ${{ parameters.driver }}
        image: ${{ parameters.image }}
        command: ${{ parameters.command }}
        # No field of the form, but a caller of the scaffolder's API may pass it.
        args: ${{ parameters.args }}
        argsText: ${{ secrets.argsText or parameters.argsText or "" }}
        cpu: ${{ parameters.cpu }}
        memory: ${{ parameters.memory }}
        volumes: ${{ parameters.volumes }}
        ports: ${{ parameters.ports }}
        healthCheck: ${{ parameters.healthCheck }}
        # No field of the form, but a caller of the scaffolder's API may pass it.
        env: ${{ parameters.env }}
        envText: ${{ secrets.envText or parameters.envText or "" }}
        secrets: ${{ parameters.secrets }}
        nodePool: ${{ parameters.nodePool }}
        dryRun: ${{ parameters.dryRun }}

  output:
    links:
      - if: ${{ steps.run.output.entityRef }}
        title: Open the service
        icon: catalog
        entityRef: ${{ steps.run.output.entityRef }}
    text:
      - if: ${{ steps.run.output.dryRun }}
        title: Dry run passed
        content: |
          Nothing was changed. To go ahead, choose **Start Over** and clear **Dry run**.

          ${{ steps.run.output.checksText }}
      - if: ${{ not steps.run.output.dryRun }}
        title: ${{ "Running" if (steps.run.output.checks | last).status == "passed" else "Still starting" }}
        content: ${{ steps.run.output.resultText }}
