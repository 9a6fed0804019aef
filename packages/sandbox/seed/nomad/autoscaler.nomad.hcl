# Has the arguments and files of a Nomad Autoscaler, but only sleeps: no node is added or removed.
job "autoscaler" {
  namespace   = "platform"
  datacenters = ["prod4"]

  # Berth would otherwise take the release from an image or an artifact.
  meta = {
    "berth/autoscaler-version" = "0.5.0"
  }

  group "autoscaler" {
    task "autoscaler" {
      driver = "raw_exec"

      config {
        command = "local/nomad-autoscaler"
        args = [
          "agent",
          "-config", "${NOMAD_TASK_DIR}/config.hcl",
          "-policy-dir", "${NOMAD_TASK_DIR}/policies",
        ]
      }

      template {
        destination = "local/nomad-autoscaler"
        perms       = "755"
        data        = "#!/bin/sh\nexec /bin/sleep infinity\n"
      }

      # Tests look for this password in everything that Berth returns or logs.
      template {
        destination = "local/config.hcl"
        data        = <<-EOT
          apm "nomad-apm" {
            driver = "nomad-apm"
          }

          target "os-nova" {
            driver = "os-nova"
            config = {
              auth_url     = "https://keystone.example.com/v3"
              project_name = "prod4"
              username     = "autoscaler"
              password     = "sandbox-marker-password"
            }
          }
        EOT
      }

      template {
        destination = "local/policies/workers.hcl"
        data        = <<-EOT
          scaling "workers" {
            enabled = true
            min     = 1
            max     = 4

            policy {
              cooldown            = "30m"
              evaluation_interval = "1m"

              check "cpu" {
                source = "nomad-apm"
                query  = "percentage-allocated_cpu"

                strategy "target-value" {
                  target = 70
                }
              }

              check "memory" {
                source = "nomad-apm"
                query  = "percentage-allocated_memory"

                strategy "target-value" {
                  target = 70
                }
              }

              target "os-nova" {
                node_class          = "dynamic"
                node_pool           = "dynamic-workers"
                node_drain_deadline = "10m"
                pool_name           = "nomad-workers"
                flavor_name         = "m1.small"
                image_name          = "nomad-client"
              }
            }
          }
        EOT
      }

      logs { disabled = true }

      resources {
        cpu    = 100
        memory = 128
      }
    }
  }
}
