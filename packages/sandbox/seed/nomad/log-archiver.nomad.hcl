# Uses a static host volume.
job "log-archiver" {
  namespace   = "platform"
  datacenters = ["prod1"]

  group "archiver" {
    volume "archive" {
      type   = "host"
      source = "log-archive"
    }

    task "archiver" {
      driver = "raw_exec"

      config {
        command = "/bin/sleep"
        args    = ["infinity"]
      }

      logs { disabled = true }

      resources {
        cpu    = 100
        memory = 128
      }
    }
  }
}
