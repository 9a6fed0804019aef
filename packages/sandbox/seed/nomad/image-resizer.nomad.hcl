# Reserves 80% of the CPU and 50% of the memory of the two autoscaled nodes.
job "image-resizer" {
  namespace   = "team-a"
  datacenters = ["prod4"]
  node_pool   = "dynamic-workers"

  group "resizer" {
    count = 4

    task "resizer" {
      driver = "raw_exec"

      config {
        command = "/bin/sleep"
        args    = ["infinity"]
      }

      logs { disabled = true }

      resources {
        cpu    = 800
        memory = 512
      }
    }
  }
}
