# The tools that scripts/start and scripts/test install into .tools/ when PATH has no fitting ones.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24
  - yarn=4.13
  - nomad=1.11
  - kubernetes-server=1.34
  - kubernetes-client=1.34
  - etcd=3.4
  - prometheus
  - postgresql=17
  # node-gyp runs both to compile the SQLite driver
  - python=3.12
  - make
