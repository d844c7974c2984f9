"""The languages that the service speaks. Each is a folder of data; docs/languages.md says how to add one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent

ENGLISH = "en"
SPOKEN = (ENGLISH, *sorted({path.parent.name for path in _FOLDER.glob("*/words.toml")} - {ENGLISH}))
TRANSLATED = SPOKEN[1:]


@cache
def read(language: str, name: str) -> dict[str, Any]:
    """One of a language's files: "words", "page", and for any but English, "replies", "glossary" or "examples"."""
    return tomllib.loads((_FOLDER / language / f"{name}.toml").read_text(encoding="utf-8"))


def name_of(language: str) -> str:
    """Such as "Spanish". A language that has no pack goes by its code."""
    return str(read(language, "words")["name"]) if language in SPOKEN else language


def words(kind: str, *languages: str) -> list[str]:
    """One list from the words.toml of these languages, or of all."""
    return [word for language in languages or SPOKEN for word in entries(read(language, "words")["words"][kind])]


def entries(listed: str) -> list[str]:
    return [" ".join(entry.split()) for entry in listed.split(",") if entry.strip()]
