"""The language checks as they ship, built straight from the default files and without a database."""

import tomllib
from importlib.resources import files

import pytest

from hintsite.language.distress import DistressDetector
from hintsite.language.feedback import Feedback, FeedbackReader
from hintsite.language.topics import Topic, TopicMatcher


@pytest.fixture(scope="session")
def shipped_topics():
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


@pytest.fixture(scope="session")
def matcher(shipped_topics):
    return TopicMatcher(shipped_topics.values())


@pytest.fixture(scope="session")
def phrases():
    return tomllib.loads((files("hintsite.core") / "defaults" / "phrases.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def detector(phrases):
    return DistressDetector(phrases["crisis"])


@pytest.fixture(scope="session")
def reader(phrases):
    return FeedbackReader({kind: phrases[kind] for kind in Feedback})
