"""The WSGI application. Importing it starts no thread and leaves no connection open, so a server may fork after it."""

from django.core.wsgi import get_wsgi_application

from hintsite.environment import set_process_defaults

set_process_defaults()
_django = get_wsgi_application()

from hintsite.core.api.key_uses import note_key_uses_for_ever  # noqa: E402 (models need Django first)
from hintsite.core.server.application import Application  # noqa: E402
from hintsite.privacy.sweeper import sweep_for_ever  # noqa: E402

application = Application(_django, chores=[sweep_for_ever, note_key_uses_for_ever])
