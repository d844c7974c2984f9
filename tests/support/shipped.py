"""The hints and phrases as they ship, read straight from the default files and without Django."""

import tomllib
from dataclasses import replace
from importlib.resources import files

from hintsite.language import packs
from hintsite.language.topics import Topic


def topics():
    """In English alone."""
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


def translated_topics():
    """As the database has them, with every language's examples."""
    return list(map(_translated, topics().values()))


def _translated(topic):
    for language in packs.TRANSLATED:
        for name, more in packs.read(language, "examples").get(topic.slug, {}).items():
            topic = replace(topic, **{name: (*getattr(topic, name), *more)})
    texts = (language for language in packs.TRANSLATED if packs.read(language, "replies")["hints"].get(topic.slug))
    return replace(topic, translated_into=tuple(sorted(texts)))


def phrases():
    return tomllib.loads((files("hintsite.core") / "defaults" / "phrases.toml").read_text(encoding="utf-8"))
