"""The cues, categories, keys and replies that ship with the product."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from hintsite.core.install.defaults import Default, read_toml, retire, ship
from hintsite.language import packs
from preferences import models
from preferences.models.voice import LINES
from preferences.reading import Category, Cue, Form, Key

_FOLDER = Path(__file__).parent


def load_vocabulary() -> None:
    """Add the shipped cues, categories and keys to the database, and update what staff have not edited."""
    ship(models.Cue, list(map(_default_named, shipped_cues())))
    retire(models.Cue, shipping=[cue.name for cue in shipped_cues()])
    categories = shipped_categories()
    rows = ship(models.Category, [Default({"slug": one.slug}, {"vocabulary": one.vocabulary}) for one in categories])
    kept = [(row, category) for row, category in zip(rows, categories, strict=True) if row]
    ship(
        models.CategoryKey, [_default_named(key, category_id=row.pk) for row, category in kept for key in category.keys]
    )


def load_voice() -> None:
    """Add the shipped replies to the database, and update what staff have not edited."""
    ship(models.VoiceLine, [Default({"name": name}, {"text": line.standard}) for name, line in LINES.items()])


def _default_named(definition: Cue | Key, **identity: int) -> Default:
    """A cue or key as a `Default` that is identified by its name."""
    values = asdict(definition)
    values.pop("enabled", None)  # That is for staff alone to say.
    return Default({**identity, "name": values.pop("name")}, values)


def shipped_cues() -> tuple[Cue, ...]:
    cues = read_toml(_FOLDER / "cues.toml")
    for cue in (cue for cue in cues.values() if cue.get("form") == Form.REQUEST):
        cue["patterns"] += [opening.replace(" ", ",? ") for opening in packs.words("remember")]
    return tuple(
        Cue(name, **cue | {"patterns": tuple(cue["patterns"]), "form": Form(cue.get("form", Form.THING))})
        for name, cue in cues.items()
    )


def shipped_categories() -> tuple[Category, ...]:
    return tuple(
        Category(
            slug, _vocabulary_entries(category), tuple(_parse_key(name, key) for name, key in category["keys"].items())
        )
        for slug, category in read_toml(_FOLDER / "categories.toml").items()
    )


def _parse_key(name: str, table: dict[str, Any]) -> Key:
    return Key(name, table.get("single", False), _vocabulary_entries(table))


def _vocabulary_entries(table: dict[str, Any]) -> tuple[str, ...]:
    return tuple(" ".join(entry.split()) for entry in table["vocabulary"].split(",") if entry.strip())
