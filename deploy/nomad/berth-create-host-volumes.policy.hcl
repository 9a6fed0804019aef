# For the token under `write`, on Nomad 1.10 or later. Use the same pattern as in berth-write.
namespace "team-*" {
  capabilities = ["host-volume-create"]
}
