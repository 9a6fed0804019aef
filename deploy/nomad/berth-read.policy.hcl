# What Berth needs to read a Nomad cluster. It allows no change.
#
# It shows whole job specifications, with any password written into one. Berth needs it to
# find autoscaler policies and the users of a volume, so guard the token as you would those jobs.

namespace "*" {
  # Berth uses list-jobs, read-job, csi-list-volume, csi-read-volume and host-volume-read.
  # Nomad before 1.10 rejects the last by name, whereas every release takes this.
  policy = "read"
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
