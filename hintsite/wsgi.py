"""The WSGI application. Each worker imports this once."""

import os

from django.core.wsgi import get_wsgi_application

from hintsite.core.request_body import with_measured_body

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hintsite.settings")

application = with_measured_body(get_wsgi_application())

from hintsite.turns.housekeeping import start_sweeping  # noqa: E402 (models need the application first)

start_sweeping()
