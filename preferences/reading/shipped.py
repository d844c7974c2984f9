"""The cues and categories that ship with the product."""

import tomllib
from pathlib import Path
from typing import Any

from preferences.reading.definitions import Category, Cue, Form, Key

_DEFAULTS = Path(__file__).parent.parent / "defaults"


def shipped_cues() -> tuple[Cue, ...]:
    return tuple(
        Cue(name, tuple(cue["patterns"]), cue["polarity"], cue["confidence"], Form(cue.get("form", Form.THING)))
        for name, cue in _load("cues.toml").items()
    )


def shipped_categories() -> tuple[Category, ...]:
    return tuple(
        Category(slug, _entries(category), tuple(_key(name, key) for name, key in category["keys"].items()))
        for slug, category in _load("categories.toml").items()
    )


def _key(name: str, table: dict[str, Any]) -> Key:
    return Key(name, table.get("single", False), _entries(table))


def _entries(table: dict[str, Any]) -> tuple[str, ...]:
    return tuple(" ".join(entry.split()) for entry in table["vocabulary"].split(",") if entry.strip())


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((_DEFAULTS / name).read_text(encoding="utf-8"))
