"""Runs Nova's API, conductor, scheduler and two compute services in one process, which lets them share an in-memory message bus."""

# This patches the standard library, so it must come first.
import nova.monkey_patch

import shutil
import sys

import eventlet
from nova import config, objects

objects.register_all()

from nova import service
from nova.cmd.manage import CellV2Commands
from nova.conf import CONF
from nova.db import migration
from oslo_log import log

config.parse_args(sys.argv)
log.setup(CONF, "nova")
migration.db_sync(database="api")
migration.db_sync()

# If the cells shared a database, each server would count twice against the quota.
shutil.copy("nova.db", "cell0.db")
cells = CellV2Commands()
cells.map_cell0(CONF.database.connection.replace("nova.db", "cell0.db"))
cells.create_cell("cell1", CONF.database.connection, "fake://")

service.Service.create(binary="nova-conductor", topic="conductor").start()
service.Service.create(binary="nova-compute", topic="compute").start()
service.Service.create(host="far", binary="nova-compute", topic="compute").start()
cells.discover_hosts()
service.Service.create(binary="nova-scheduler", topic="scheduler").start()
service.WSGIService("osapi_compute").start()
eventlet.event.Event().wait()
