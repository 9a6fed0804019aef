apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: stop-nomad-service
  title: Stop a Nomad service
  description: Stop a service, and remove its job if you wish. Its volumes and their data stay.
  tags: [berth, nomad]
spec:
  type: service
  parameters:
    - title: Service
      required: [cluster, namespace, name, confirm]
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
          title: Service
          type: string
          ui:field: BerthServerPicker
        confirm:
          title: The name again
          type: string
          description: Type the service's name to confirm.
        purge:
          title: Also remove the job
          type: boolean
          description: It then cannot be started again, and no longer keeps its volumes from being destroyed. Nomad does this by itself some hours after a stop.
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:nomad:job:stop' }]

    - title: Checks
      properties:
        checks:
          type: 'null'
          ui:field: BerthChecks
          ui:options: *actions

  steps:
    - id: run
      name: Stop the service
      action: berth:nomad:job:stop
      input:
        cluster: ${{ parameters.cluster }}
        region: ${{ parameters.region }}
        namespace: ${{ parameters.namespace }}
        name: ${{ parameters.name }}
        confirm: ${{ parameters.confirm }}
        purge: ${{ parameters.purge }}

  output:
    links:
      - if: ${{ steps.run.output.entityRef }}
        title: Open the service
        icon: catalog
        entityRef: ${{ steps.run.output.entityRef }}
    text:
      - title: ${{ "Stopped" if (steps.run.output.checks | last).status == "passed" else "Still stopping" }}
        content: ${{ steps.run.output.resultText }}
