"""The `hintsite` command, which is `python manage.py` in a checkout."""

import os
import sys
from io import TextIOWrapper
from typing import cast

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from hintsite import __version__
from hintsite.core.db.advice import database_errors_in_one_line
from hintsite.environment import set_process_defaults


def main() -> None:
    set_process_defaults()
    # Exports are UTF-8 files, whatever the locale of the shell that redirects them.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.argv[1:] == ["--version"]:
        print(__version__)
        return
    try:
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"Bad setting: {error}")
    try:
        with database_errors_in_one_line():  # For Django's own commands.
            execute_from_command_line(sys.argv)
    except CommandError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"CommandError: {error}")
