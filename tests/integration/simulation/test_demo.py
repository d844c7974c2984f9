from datetime import timedelta

import pytest
from django.utils import timezone

from capabilities.models import HintEvent
from hintsite.core.install.defaults import read_toml
from hintsite.core.message import Message
from hintsite.core.models import UserKey
from hintsite.language.text import Text
from hintsite.simulation.demo.crowd import STORY
from hintsite.simulation.demo.database import simulate, start_afresh_if_stale
from hintsite.turns.engine import take_turn


def test_the_engine_reads_every_line_of_the_story_as_the_story_means_it(db):
    def turn(words):
        return take_turn(Message(user=UserKey("u1"), text=Text.of(words), dry_run=True))

    story = read_toml(STORY)
    for slug, topic in story["topics"].items():
        for words in (words for kind in topic["messages"] for words in kind["says"]):
            first = turn(words).decision.candidates[0]
            assert (first.capability, first.reason) in [(slug, "shown"), ("reminders", "no_hint_text")], words
    for reason in ("off_topic", "sensitive"):
        assert {turn(words).decision.reason for words in story["chatter"][reason]} == {reason}
    assert all(turn(words).reply.asks for kind in story["preferences"] for words in kind["says"])


@pytest.mark.django_db(transaction=True)
def test_traffic_from_an_earlier_day_is_made_afresh(clock):
    simulate(5, timezone.now() - timedelta(days=1))
    assert start_afresh_if_stale()
    assert not HintEvent.objects.exists()
    simulate(5, timezone.now())
    assert not start_afresh_if_stale()
    assert HintEvent.objects.exists()
