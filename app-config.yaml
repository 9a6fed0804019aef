# The demo portal. scripts/start adds the sandbox's clusters, or those of your own file.
app:
  title: Berth
  baseUrl: http://127.0.0.1:7007
  extensions:
    - app/routes:
        config:
          redirects: [{ from: /, to: /catalog }]
    # Cards appear in the order of this list, before those that it leaves out.
    - entity-card:berth/volume
    - entity-card:berth/pool
    - entity-card:berth/csi-plugin
    - entity-card:berth/node-pool
    - entity-card:berth/workload
    - entity-card:berth/server
    - entity-card:berth/project
    - entity-card:berth/module-resource
    # Two steps show a component's volumes and their plugins.
    - entity-card:catalog-graph/relations:
        config:
          filter:
            kind: { $in: [component, resource] }
            relations:
              { $contains: { type: { $in: [dependsOn, dependencyOf] } } }
          relations: [dependsOn, dependencyOf]
          maxDepth: 2
          height: 260
    # Berth's cards link to the cluster's UI themselves.
    - entity-card:catalog/links: false
    # The demo has no source repositories, other sign-in providers or feature flags.
    - entity-icon-link:catalog/view-source: false
    - entity-card:catalog/depends-on-components: false
    - entity-card:catalog/has-subcomponents: false
    - sub-page:user-settings/auth-providers: false
    - sub-page:user-settings/feature-flags: false

organization:
  name: Demo company

backend:
  baseUrl: http://127.0.0.1:7007
  listen:
    host: 127.0.0.1
    port: 7007
  database:
    client: better-sqlite3
    connection: ':memory:'
  actions:
    pluginSources: [berth]
  csp:
    # The portal is plain HTTP on loopback.
    upgrade-insecure-requests: false

auth:
  providers:
    demo: {}

permission:
  enabled: true

catalog:
  rules:
    - allow: [Component, System, Resource, Group, User, Location]

berth:
  ownership:
    defaultOwner: group:default/platform
    admins: [group:default/platform]
    rules:
      - { namespace: 'team-a*', owner: group:default/team-a }
      - { namespace: 'team-b*', owner: group:default/team-b }
  notifications:
    interval: 5s
  timing:
    catalogInterval: 3s
    sampleInterval: 10s
