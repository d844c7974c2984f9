"""The language checks as they ship, built straight from the default files and without a database."""

import pytest

from hintsite.language.distress import DistressDetector
from hintsite.language.feedback import Feedback, FeedbackReader
from hintsite.language.topics import TopicMatcher
from tests.support import shipped


@pytest.fixture(scope="session")
def shipped_topics():
    return shipped.topics()


@pytest.fixture(scope="session")
def matcher(shipped_topics):
    return TopicMatcher(shipped_topics.values())


@pytest.fixture(scope="session")
def phrases():
    return shipped.phrases()


@pytest.fixture(scope="session")
def detector(phrases):
    return DistressDetector(phrases["crisis"])


@pytest.fixture(scope="session")
def reader(phrases):
    return FeedbackReader({kind: phrases[kind] for kind in Feedback})
