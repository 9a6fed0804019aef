# Never placed: its volume was registered with a topology that no node has.
variable "driver" { type = string }

job "invoices" {
  namespace   = "team-a"
  datacenters = ["prod4"]

  group "app" {
    volume "data" {
      type            = "csi"
      source          = "invoices-data"
      access_mode     = "single-node-writer"
      attachment_mode = "file-system"
    }

    task "app" {
      driver = var.driver

      config {
        command = "/bin/sleep"
        args    = ["infinity"]
      }

      logs { disabled = true }
    }
  }

  # The sandbox has no Docker, so this group only declares its volume.
  group "preview" {
    count = 0

    task "cache" {
      driver = "docker"

      config {
        image = "redis:7"

        mount {
          type   = "volume"
          source = "invoices-preview-cache"
          target = "/data"
        }
      }
    }
  }
}
