"""The WSGI application. Each worker imports this once."""

import os

from django.core.wsgi import get_wsgi_application

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.server.bodies import with_whole_bodies
from hintsite.core.server.workers import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hintsite.settings")

application = with_whole_bodies(get_wsgi_application())

from hintsite.privacy.sweeper import start_sweeping  # noqa: E402 (models need the application first)

warm_up()
Snapshot.watch_all()
start_sweeping()
