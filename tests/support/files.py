"""Files as people save them, and parts of a preferences.json."""

import io
import json

from django.core.management import call_command

SAVED_AS = {
    "Excel's UTF-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel's default": lambda text: text.encode("cp1252"),
    "PowerShell's output": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}


def holds(exported, original):
    """Everything in the original stands in the same place, with the same type."""
    if isinstance(original, dict):
        return all(name in exported and holds(exported[name], value) for name, value in original.items())
    return json.dumps(exported) == json.dumps(original)


def one_group(**fields):
    return {"preferences": {"travel": {"hotels": fields}}}


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := io.StringIO()))
    return json.loads(output.getvalue())
