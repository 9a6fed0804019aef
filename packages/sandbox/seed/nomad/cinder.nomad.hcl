# Registers the stand-in for Cinder's CSI plugin. Each datacenter is a cloud of its own, so each has
# its own plugin id: Nomad sends a controller call to any controller with that id, wherever it runs.
variable "job" { type = string }
variable "plugin" { type = string }
variable "type" { type = string }
variable "datacenter" { type = string }
variable "data_dir" { type = string }
variable "socket" { type = string }

job "cinder" {
  id          = var.job
  name        = var.job
  namespace   = "platform"
  type        = "system"
  datacenters = [var.datacenter]

  group "cinder" {
    # Nomad looks for the socket the moment the plugin's task starts, and loses 10 s if it is not
    # there yet. So the stand-in is already running, and this links its socket into place.
    task "link" {
      driver = "raw_exec"

      lifecycle { hook = "prestart" }

      config {
        command = "/bin/sh"
        args = [
          "-c", "mkdir -p \"$1\" && ln -sf \"$2\" \"$1/csi.sock\"", "link",
          "${var.data_dir}/client/csi/plugins/${NOMAD_ALLOC_ID}", var.socket,
        ]
      }

      logs { disabled = true }
    }

    task "plugin" {
      driver = "raw_exec"

      config {
        command = "/bin/sleep"
        args    = ["infinity"]
      }

      csi_plugin {
        id        = var.plugin
        type      = var.type
        mount_dir = "/csi"

        # The stand-in has no mounts of its own, so it must be told the host's path.
        stage_publish_base_dir = "${var.data_dir}/client/csi/${var.type}/${var.plugin}"
      }

      logs { disabled = true }
    }
  }
}
