# What Berth needs to read a Nomad cluster. It allows no change.
#
# read-job shows whole job specifications, with any password written into one. Berth needs it to
# find autoscaler policies and the users of a volume, so guard the token as you would those jobs.

namespace "*" {
  capabilities = [
    "list-jobs",
    "read-job",
    "csi-list-volume",
    "csi-read-volume",
    "host-volume-read",
  ]
}

node {
  policy = "read"
}

node_pool "*" {
  policy = "read"
}

plugin {
  policy = "read"
}
