apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: delete-server
  title: Delete a server
  description: Delete a Workload or a directly delivered server. Its volumes and their data stay.
  tags: [berth, kubernetes, tap]
spec:
  type: service
  parameters:
    - title: Server
      required: [cluster, namespace, name, confirm]
      properties:
        cluster:
          title: Cluster
          type: string
          ui:field: BerthClusterPicker
          ui:options: { kind: kubernetes }
        namespace:
          title: Namespace
          type: string
          ui:field: BerthNamespacePicker
        name:
          title: Server
          type: string
          ui:field: BerthServerPicker
        confirm:
          title: The name again
          type: string
          description: Type the server's name to confirm.
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:tap:workload:delete' }]

    - title: Checks
      properties:
        checks:
          type: 'null'
          ui:field: BerthChecks
          ui:options: *actions

  steps:
    - id: run
      name: Delete the server
      action: berth:tap:workload:delete
      input:
        cluster: ${{ parameters.cluster }}
        namespace: ${{ parameters.namespace }}
        name: ${{ parameters.name }}
        confirm: ${{ parameters.confirm }}

  output:
    text:
      - title: ${{ "Deleted" if (steps.run.output.checks | last).status == "passed" else "Not finished" }}
        content: ${{ steps.run.output.resultText }}
