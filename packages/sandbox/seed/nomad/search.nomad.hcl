# Claims a dynamic host volume.
job "search" {
  namespace   = "team-b"
  datacenters = ["prod1"]

  group "search" {
    volume "index" {
      type            = "host"
      source          = "search-index"
      access_mode     = "single-node-writer"
      attachment_mode = "file-system"
    }

    task "indexer" {
      driver = "raw_exec"

      config {
        command = "/bin/sleep"
        args    = ["infinity"]
      }

      logs { disabled = true }

      resources {
        cpu    = 300
        memory = 256
      }
    }
  }
}
