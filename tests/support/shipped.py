"""The hints and phrases as they ship, read straight from the default files and without Django."""

import tomllib
from importlib.resources import files

from hintsite.language.topics import Topic


def topics():
    defaults = {
        path.name.removesuffix(".toml"): tomllib.loads(path.read_text(encoding="utf-8"))
        for path in (files("capabilities") / "defaults").glob("*.toml")
    }
    return {
        slug: Topic(
            slug,
            *(tuple(hint[name]) for name in ("triggers", "exclusions", "examples", "counter_examples")),
            catch_paraphrases=hint["catch_paraphrases"],
            languages=(hint["languages"],),
        )
        for slug, hint in sorted(defaults.items(), key=lambda item: item[1]["priority"])
    }


def phrases():
    return tomllib.loads((files("hintsite.core") / "defaults" / "phrases.toml").read_text(encoding="utf-8"))
