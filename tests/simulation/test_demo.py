import re
import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from capabilities.models import HintEvent
from hintsite.core.install.defaults import read_toml
from hintsite.core.message import Message
from hintsite.core.models import UserKey
from hintsite.language.text import Text
from hintsite.simulation.demo.crowd import STORY, USERS
from hintsite.simulation.demo.database import simulate, start_afresh_if_stale
from hintsite.turns.engine import take_turn
from metrics.counting.periods import Period
from metrics.measures.report import Report
from tests.servers import MANAGE, Server, free_port


class Demo(Server):
    def launch(self):
        command = [*MANAGE, "demo", "--port", str(self.port), "--users", "60"]
        with (self.folder / "serve.log").open("w") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log, start_new_session=True)
        return self

    def open_dashboard(self):
        self.http.cookies.clear()
        login = self.http.get(re.search(r"Dashboard: +(\S+)", self.output)[1], follow_redirects=True)
        form = {"username": "admin", "password": self.password, "csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
        return self.http.post(login.url, data=form, follow_redirects=True).text


def test_the_demo_keeps_to_its_own_folder_and_prints_a_working_login_on_every_run(tmp_path):
    nobody_listens = f"postgres://nobody@127.0.0.1:{free_port()}/real"
    totals = []
    for run in ("first", "second"):
        with Demo(tmp_path, nobody_listens, HINTSITE_PREFERENCES_DIR=str(tmp_path / "mirror")) as demo:
            assert ("Simulating" in demo.output) == (run == "first")
            assert "Simulated traffic" in demo.open_dashboard()
            totals.append(demo.call("GET", "metrics").json()["total"]["hints_shown"])
    assert totals[0] == totals[1] > 0
    assert [path.parent.name for path in tmp_path.rglob("*.sqlite3")] == ["simulated-demo"]
    assert not (tmp_path / "mirror").exists()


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


def test_the_traffic_fills_ninety_days_and_ends_on_a_rollout_a_winning_wording_and_each_kind_of_verdict(db, clock):
    simulate(USERS, now := timezone.now())
    report = Report(Period.ending(now.date(), days=90), now, sliced=True)
    assert all(tally.hints_shown for tally in report.totals_over_time.values())
    assert not HintEvent.objects.exclude(at__range=(report.period.start, now)).exists()
    assert report.total.repeats == 0 < min(report.total.adopted_pairs, report.total.annoyances)
    assert report.capabilities[0].lift.held_out.whole

    hints = {each.slug: each for each in Report(Period.ending(now.date(), days=30), now).capabilities}
    assert hints["trip_planner"].test.winner.name == "b"
    assert hints["bill_split"].tally.held_back["not_rolled_out"]
    assert {each.verdict.label for each in hints.values()} >= {"Works", "No clear effect", "Annoys"}
    assert not any(each.lopsided for each in hints.values())


@pytest.mark.django_db(transaction=True)
def test_traffic_from_an_earlier_day_is_made_afresh():
    simulate(5, timezone.now() - timedelta(days=1))
    assert start_afresh_if_stale()
    assert not HintEvent.objects.exists()
    simulate(5, timezone.now())
    assert not start_afresh_if_stale()
    assert HintEvent.objects.exists()
