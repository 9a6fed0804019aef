apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: tap-workload-type
  title: Add volumes to Tanzu Application Platform
  description: For operators. Write the files that add the workload type server-with-volumes. No cluster is changed.
  tags: [berth, kubernetes, tanzu]
spec:
  type: platform
  parameters:
    - title: Your installation
      description: You get a config template, a role, and a script that adds the type to your own copy of tap-values.yaml.
      properties:
        tapValues:
          title: tap-values.yaml
          type: string
          description: Optional. Paste the whole file. It is never logged, and is not part of the result. Without it, you get the lines to add by hand.
          ui:field: BerthSecretText
        checks: &checks
          type: 'null'
          ui:field: BerthStepCheck
          ui:options: &actions
            actions: [{ id: 'berth:tap:workload-type:render' }]

    - title: Checks
      properties:
        checks:
          type: 'null'
          ui:field: BerthChecks
          ui:options: *actions

  steps:
    - id: render
      name: Write the files
      action: berth:tap:workload-type:render
      input:
        tapValues: ${{ secrets.tapValues or parameters.tapValues or "" }}
  output:
    berthFiles: ${{ steps.render.output.fileContents }}
    text:
      - title: Your files
        content: ${{ steps.render.output.filesText }}
