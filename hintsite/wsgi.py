"""The WSGI application. Importing it starts no thread and leaves no connection open, so a server may fork after it."""

from django.core.wsgi import get_wsgi_application

from hintsite.environment import set_process_defaults

set_process_defaults()
_django = get_wsgi_application()

from hintsite.core.api.key_uses import save_key_uses_for_ever  # noqa: E402 (models need Django first)
from hintsite.core.db.traces import empty_log_for_ever  # noqa: E402
from hintsite.core.install.model import fetch_missing_model  # noqa: E402
from hintsite.core.server.application import Application  # noqa: E402
from hintsite.privacy.sweeper import rewrite_for_ever, sweep_for_ever  # noqa: E402

_chores = [sweep_for_ever, empty_log_for_ever, rewrite_for_ever, save_key_uses_for_ever, fetch_missing_model]
application = Application(_django, chores=_chores)
