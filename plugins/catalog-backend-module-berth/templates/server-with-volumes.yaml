apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: server-with-volumes
  title: Server with a volume
  description: Run a server on Tanzu Application Platform, with a disk that outlives its pods.
  tags: [berth, kubernetes, tap, storage]
spec:
  type: service
  parameters:
    - title: Workload
      required: [name, owner, cluster, namespace]
      properties:
        name:
          title: Name
          type: string
          description: Lower-case letters, digits and dashes, starting with a letter.
          maxLength: 55
          pattern: '^[a-z]([a-z0-9-]*[a-z0-9])?$'
          ui:autofocus: true
        owner:
          title: Owner
          type: string
          description: A group that you belong to.
          ui:field: OwnerPicker
          ui:options:
            catalogFilter:
              kind: [Group, User]
        cluster:
          title: Cluster
          type: string
          description: The name of a Kubernetes cluster that runs Tanzu Application Platform.
        namespace:
          title: Namespace
          type: string
          description: An existing namespace that your team owns or may write to.

    - title: Source
      description: Give an image or a Git repository, not both.
      properties:
        image:
          title: Image
          type: string
          description: A prebuilt image.
          ui:placeholder: registry.example.com/shop/orders:1.4
        git:
          title: Or build from Git
          type: object
          description: Give the address and one of branch, tag and commit.
          properties:
            url:
              title: Repository address
              type: string
              ui:placeholder: https://git.example.com/shop/orders.git
            branch:
              title: Branch
              type: string
            tag:
              title: Tag
              type: string
            commit:
              title: Commit
              type: string

    - title: Volume
      required: [volumes]
      properties:
        volumes:
          title: Persistent volume
          type: array
          description: The storage class is "default", and one node at a time can mount the volume.
          minItems: 1
          maxItems: 1
          ui:options: { addable: false, removable: false, orderable: false }
          items:
            title: ''
            type: object
            required: [mountPath, size]
            properties:
              mountPath:
                title: Mount path
                type: string
                description: Where the container sees the volume.
                default: /data
              size:
                title: Size
                type: string
                description: With a unit, like 5Gi or 500Mi. A volume can never shrink.
                default: 1Gi
        dryRun:
          title: Dry run
          type: boolean
          description: Make every check and create nothing.
          default: false

  steps:
    - id: create
      name: Create the workload
      action: berth:tap:workload:create
      input:
        cluster: ${{ parameters.cluster }}
        namespace: ${{ parameters.namespace }}
        name: ${{ parameters.name }}
        owner: ${{ parameters.owner }}
        image: ${{ parameters.image }}
        # The form leaves an empty object behind when its fields are cleared.
        git: ${{ parameters.git if (parameters.git | length) else undefined }}
        volumes: ${{ parameters.volumes }}
        dryRun: ${{ parameters.dryRun }}

  output:
    text:
      - if: ${{ steps.create.output.dryRun }}
        title: Dry run passed
        content: Nothing was created. The log lists each check. Run this again without **Dry run** to create `${{ parameters.name }}`.
      - if: ${{ not steps.create.output.dryRun }}
        title: Your workload
        content: |
          The workload `${{ parameters.name }}` ${{ "was created" if steps.create.output.changed else "already exists" }} in `${{ parameters.namespace }}` on `${{ parameters.cluster }}`. Its supply chain deploys it, with the claim `${{ parameters.name }}-volumes`. To follow that:

          ```
          kubectl --namespace ${{ parameters.namespace }} get workload/${{ parameters.name }} pvc/${{ parameters.name }}-volumes
          ```
