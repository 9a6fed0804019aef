enableGlobalCache: true
# Only the SQLite driver needs a build; package.json allows it by name.
enableScripts: false
enableTelemetry: false
nodeLinker: node-modules
