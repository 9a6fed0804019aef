"""Runs Cinder's API, scheduler and volume service in one process, which lets them share an in-memory message bus."""

import eventlet

eventlet.monkey_patch()

import sys

from cinder import objects

objects.register_all()

# Importing these two registers their options.
import cinder.cmd.volume
import cinder.common.config
from cinder import coordination, rpc, service
from cinder.db import migration
from cinder.tests.fake_driver import FakeLoggingVolumeDriver
from oslo_config import cfg
from oslo_log import log

cfg.CONF(sys.argv[1:], project="cinder")
log.setup(cfg.CONF, "cinder")
migration.db_sync()
rpc.init(cfg.CONF)
coordination.COORDINATOR.start()

# Cinder's own fake storage cannot do these. It holds no data, so there is nothing to do.
FakeLoggingVolumeDriver.extend_volume = lambda *args: None
FakeLoggingVolumeDriver.create_volume_from_snapshot = lambda *args: None

service.Service.create(binary="cinder-scheduler").start()
service.Service.create(
    binary="cinder-volume", host="cloud@fake", service_name="fake", coordination=True
).start()
service.WSGIService("osapi_volume").start()
eventlet.event.Event().wait()
