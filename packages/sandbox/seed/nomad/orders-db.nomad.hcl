# Claiming a CSI volume takes the exec driver, and that takes root.
variable "claim" { type = bool }

job "orders-db" {
  namespace   = "team-a"
  datacenters = ["prod1"]

  group "db" {
    dynamic "volume" {
      for_each = var.claim ? ["data"] : []
      labels   = [volume.value]

      content {
        type            = "csi"
        source          = "orders-data"
        access_mode     = "single-node-writer"
        attachment_mode = "file-system"
      }
    }

    task "postgres" {
      driver = var.claim ? "exec" : "raw_exec"

      config {
        command = "/bin/sleep"
        args    = ["infinity"]
      }

      dynamic "volume_mount" {
        for_each = var.claim ? ["data"] : []

        content {
          volume      = volume_mount.value
          destination = "/var/lib/postgresql"
        }
      }

      logs { disabled = true }

      resources {
        cpu    = 500
        memory = 512
      }
    }
  }
}
