"""The messages of the "real chat" load, among which hints, preferences and the encoder all come up."""

import json
import re
from pathlib import Path

_ROOT = Path(__file__).parents[1]


def messages(file: Path | None) -> list[str]:
    """From JSON Lines with the field `message`; or else the project's own, which a model wrote."""
    if file:
        return _in_json_lines(file)
    scripts = (path.read_text() for path in sorted(_ROOT.glob("tests/turns/conversations/*.txt")))
    said = [line for script in scripts for line in re.findall(r"^>+ (.+?)(?:  \[.*)?$", script, re.MULTILINE)]
    return said + _in_json_lines(_ROOT / "benchmarks/topics/labelled.jsonl")


def _in_json_lines(file: Path) -> list[str]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line)["message"] for line in lines if line.strip()]
