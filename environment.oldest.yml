# Old releases that Berth supports. scripts/test installs them into .tools/oldest/, and runs a few tests on them.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nomad=1.7.7
  - kubernetes-server=1.21
