"""Each client behind one face, so that the same tests run against both. Names are given in Python's spelling."""

import dataclasses
import json
import re
import subprocess
from datetime import date, datetime
from typing import NamedTuple

from hintsite_client import Client, HintsiteError

# A TypeScript call takes the first of these that it is given by position, and the rest as one object.
SUBJECTS = ("proposal_id", "preference_id", "message", "type", "value", "file", "reply", "proposed", "reports")


class Kept(NamedTuple):
    """As an argument: the very object that an earlier call gave."""

    name: str


class Raised(Exception):
    """Holds the error's fields, and its class as `type`."""


class PythonDriver:
    def __init__(self, caplog):
        self._caplog, self._kept = caplog, {}

    @staticmethod
    def spell(name):
        return {"from": "first_day", "to": "last_day"}.get(name, name)

    @property
    def log(self):
        return "\n".join(record.getMessage() for record in self._caplog.records if record.name == "hintsite_client")

    def connect(self, url, key, **timeouts):
        self._kept["client"] = Client(url, key, **timeouts)

    def call(self, method, arguments, *, on="client", keep=None):
        arguments = {
            name: self._kept[each.name] if isinstance(each, Kept) else each for name, each in arguments.items()
        }
        arguments = {f"{name}_" if name == "from" else name: each for name, each in arguments.items()}
        try:
            self._kept[keep] = result = getattr(self._kept[on], method)(**arguments)
        except HintsiteError as error:
            raise Raised(_plain(vars(error)) | {"type": type(error).__name__, "message": str(error)}) from error
        return _plain(result)


def _plain(value):
    if dataclasses.is_dataclass(value):
        value = {name: each for name, each in vars(value).items() if not name.startswith("_")}
    match value:
        case dict():
            return {name: _plain(each) for name, each in value.items()}
        case list():
            return [_plain(each) for each in value]
        case date() if not isinstance(value, datetime):
            return value.isoformat()
    return value


class NodeDriver:
    """Speaks to driver.mjs, a line for each call."""

    def __init__(self, node: subprocess.Popen):
        self._node, self.log = node, ""

    @staticmethod
    def spell(name):
        return re.sub(r"_(\w)", lambda match: match[1].upper(), name)

    def connect(self, url, key, **timeouts):
        in_ms = {self.spell(f"{name}_ms"): seconds * 1000 for name, seconds in timeouts.items()}
        self._ask({"settings": {"url": url, "key": key, **in_ms}})

    def call(self, method, arguments, *, on="client", keep=None):
        options = {name: {"$kept": each.name} if isinstance(each, Kept) else each for name, each in arguments.items()}
        subject = [options.pop(name) for name in [name for name in SUBJECTS if name in options][:1]]
        if method in ("tools", "run_tool"):
            subject, options = list(options.values()), {}
        if method == "report_threads":
            subject = [[{self.spell(name): each for name, each in report.items()} for report in subject[0]]]
        named = {self.spell(name): each for name, each in options.items()}
        return self._ask({"on": on, "method": self.spell(method), "args": [*subject, named], "keep": keep})

    def _ask(self, command):
        print(json.dumps(command, default=lambda time: {"$time": time.isoformat()}), file=self._node.stdin, flush=True)
        answer = json.loads(self._node.stdout.readline(), object_hook=_revive)
        self.log = answer["log"]
        if "error" in answer:
            raise Raised(answer["error"])
        return answer.get("result")


def _revive(value):
    return datetime.fromisoformat(value["$time"]) if "$time" in value else value
