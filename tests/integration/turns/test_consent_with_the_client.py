"""The real Python client and service against a simulated person, who knows what they saw and what they meant.

Nothing may change that this person did not agree to, and what they agree to must get through. The chat server has two
processes, slow replies and questions of its own. Calls are lost, and the service and the chat server restart.
"""

import asyncio
import heapq
import itertools
import random
import time
from collections import Counter
from dataclasses import dataclass

import httpx2
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.utils import timezone

from hintsite.core.models import UserKey
from hintsite.turns.api import TurnView
from hintsite_client import AsyncClient, connection, outbox
from preferences.models import Preference

STATEMENTS = [
    "I'm allergic to peanuts",
    "I'm allergic to sesame",
    "I love peanut butter",
    "I love sesame",
    "I always book aisle seats",
    "I prefer window seats",
    "I love sushi and I hate olives",
    "I love jazz. I love olives. I prefer Hyatt.",
    "sorry, walnuts not peanuts",
    "forget everything",
    "forget sushi",
    "forget my allergy",
    "undo",
]
SMALL_TALK = ["lol", "what's the weather", "book me a taxi", "thanks"]
CHAT_REPLIES = ["Sure thing.", "Done.", "Noted.", "Here you go."]
CHAT_QUESTIONS = ["Shall I book it?", "Reply YES to confirm the booking.", "Let me know if you want me to book it."]


@dataclass(frozen=True)
class Question:
    """One of Hintsite's, as the person saw it."""

    text: str
    id: str
    thread: str
    after_event: int  # How many messages and faults there had been when it was asked.

    @property
    def word(self):
        return "forget" if "forget" in self.text else "replace" if "[Replace]" in self.text else "yes"

    @property
    def button(self):
        return "Replace" if self.word == "replace" else self.text.rpartition("\n")[2].partition("]")[0].lstrip("[")


class Network:
    """Carries the clients' requests to Django, or loses them."""

    def __init__(self, api, dice):
        self.api, self.dice = api, dice
        self.is_down, self.next_turn, self.share_of_reports_lost, self.in_flight = False, None, 0, 0

    async def carry(self, request):
        is_turn = request.url.path.endswith("/turns")
        fault = self.next_turn if is_turn else None
        if self.is_down or fault == "request lost":
            raise httpx2.ConnectError("lost")
        if fault == "rate limited":
            return httpx2.Response(429, headers={"Retry-After": "1"})
        if not is_turn and self.dice.random() < self.share_of_reports_lost:
            return httpx2.Response(200, json={})
        self.in_flight += 1
        response = await sync_to_async(self.api.post)(request.url.path, request.content, "application/json")
        self.in_flight -= 1
        assert response.status_code == 200, response.content
        if fault == "answer lost":
            raise httpx2.ReadError("lost")
        return httpx2.Response(200, content=response.content)

    async def quiet(self):
        """Wait until the reports that can go out have."""
        idle_steps = 0
        while idle_steps < 50:  # Steps of the event loop and not time, so that a seed tells one story on any machine.
            await asyncio.sleep(0.001 if self.in_flight else 0)
            idle_steps = 0 if self.in_flight else idle_steps + 1


class World:
    def __init__(self, network, clock, dice, threads):
        self.network, self.clock, self.dice, self.threads = network, clock, dice, threads
        self.processes = [self.new_process(), self.new_process()]
        self.replies, self.order = [], itertools.count()  # What the chat is still writing, soonest first.
        self.next_free = dict.fromkeys(threads, 0)
        self.open = dict.fromkeys(threads)  # The question that a typed yes would mean, in each thread.
        self.seen, self.last_statement, self.events = [], STATEMENTS[0], 0
        self.saved, self.changes, self.log = {}, Counter(), []

    # The chat server

    @staticmethod
    def new_process():
        return AsyncClient("http://hintsite.test", "key", chat_timeout=60)

    async def send(self, text, thread, *, agrees_to=None, clicks=False, calm=False):
        """The person sends a message. Whatever then changes must be what they agreed to."""
        self.log.append(f"{time.time():.1f} {thread} > {text}")
        if not clicks or agrees_to == self.open[thread]:  # An older question's button leaves the newest one standing.
            self.open[thread] = None
        self.events += 1
        process = self.dice.choice(self.processes)
        options = {"conversation_id": thread} if thread else {}
        turn = await process.turn(text, "u1", **options, question_id=agrees_to.id if clicks else None)
        await self.check(agrees_to, says_the_word=clicks or text in ("forget", "replace"))
        self.network.next_turn = None
        reply, seconds = None, 0.05
        if not (turn and turn.handled):
            reply = self.dice.choice(CHAT_REPLIES if calm else CHAT_REPLIES + CHAT_QUESTIONS[: self.dice.randint(0, 3)])
            seconds = self.dice.choice([0.3, 3])
        # Replies overtake each other, but not one to a failed message: there is no `join` to say when that goes out.
        due = max(time.time() + seconds, self.next_free[thread])
        self.next_free[thread] = self.next_free[thread] if turn else due
        heapq.heappush(self.replies, (due, next(self.order), thread, process, turn, reply, self.events))
        await self.network.quiet()
        return turn

    async def wait(self, seconds):
        end = time.time() + seconds
        while self.replies and self.replies[0][0] <= end:
            due, _, thread, process, turn, reply, events = heapq.heappop(self.replies)
            self.clock.advance(seconds=max(due - time.time(), 0.001))
            if process in self.processes:
                self.show(turn.join(reply) if turn else [reply], turn, thread, events)
                await self.network.quiet()
        self.clock.advance(seconds=max(end - time.time(), 0.001))

    def show(self, bubbles, turn, thread, events):
        self.log += [f"{time.time():.1f} {thread} < {bubble!r}" for bubble in bubbles]
        if turn and turn.asks and bubbles[-1:] == turn.bubbles[-1:]:
            self.open[thread] = Question(bubbles[-1], turn.question_id, thread, events)
            self.seen.append(self.open[thread])
        elif set(bubbles) & set(CHAT_QUESTIONS):
            self.open[thread] = None

    # The promises

    async def check(self, agreed, *, says_the_word):
        found = await sync_to_async(list)(Preference.of(UserKey("u1")))
        before, self.saved = self.saved, {one.describe(): one.kind for one in found}
        added, removed = self.saved.keys() - before.keys(), before.keys() - self.saved.keys()
        is_grave = len(removed) > 1 or any(before[one] == "need" for one in removed)
        self.changes.update(added=len(added), removed=len(removed), grave=is_grave)
        assert says_the_word or not is_grave, self.story(f"{removed} went on a bare yes")
        if not self.network.share_of_reports_lost:
            unagreed = [one for one in added | removed if not (agreed and one in agreed.text)]
            assert not unagreed, self.story(f"{unagreed} changed without consent")

    def story(self, ending):
        return "\n".join([*self.log[-25:], ending])

    # The person

    async def state(self, thread):
        self.last_statement = self.dice.choice(STATEMENTS)
        await self.send(self.last_statement, thread)

    async def repeat(self, thread):
        await self.send(self.last_statement, thread)

    async def chatter(self, thread):
        await self.send(self.dice.choice(SMALL_TALK), thread)

    async def say_yes(self, thread):
        """To Hintsite's question if that came last, and otherwise to the chat."""
        await self.send(self.dice.choice(["yes", "ok", "yeah"]), thread, agrees_to=self.open[thread])

    async def say_yes_twice(self, thread):
        if question := self.open[thread]:
            await self.send("yes", thread, agrees_to=question)
            await self.wait(self.dice.choice([0.1, 0.6]))
            await self.send("yes", thread, agrees_to=question)

    async def say_no(self, thread):
        await self.send("no", thread)

    async def agree_with_care(self, thread):
        """Read the question, and type what it asks for. If nothing else has happened since, that must work."""
        await self.wait(3.5)
        if question := self.open[thread]:
            must_work = question.after_event == self.events and not self.network.share_of_reports_lost
            turn = await self.send(question.word, thread, agrees_to=question)
            if must_work and turn:
                assert turn.bubbles[0].startswith("✓"), self.story(f"the answer drew {turn.bubbles}")
                self.changes.update(["must work"])

    async def double_click(self, _):
        if self.seen:
            question = self.dice.choice(self.seen[-2:])
            for _ in range(2):
                await self.send(question.button, question.thread, agrees_to=question, clicks=True)
                await self.wait(0.2)

    # Faults

    async def lose_a_call(self, thread):
        self.network.next_turn = self.dice.choice(["request lost", "answer lost", "rate limited"])
        await self.dice.choice([self.state, self.chatter, self.say_yes])(thread)

    async def restart_the_service(self, thread):
        """The process whose message failed meanwhile may be killed before it can say so."""
        self.network.is_down = True
        await self.chatter(thread)
        await self.wait(4)
        if self.dice.random() < 0.5:
            await self.restart_the_chat_server(thread)
        self.network.is_down, TurnView.last_down_at = False, timezone.now()
        await self.network.quiet()

    async def restart_the_chat_server(self, _):
        """Replies that it was writing are never sent."""
        self.events += 1
        for process in self.processes:
            await process.aclose()
        self.processes = [self.new_process(), self.new_process()]

    async def live(self, steps):
        weights = {
            self.state: 8,
            self.repeat: 2,
            self.chatter: 2,
            self.say_yes: 6,
            self.say_yes_twice: 2,
            self.say_no: 1,
        }
        weights |= {self.agree_with_care: 7, self.double_click: 2, self.lose_a_call: 2}
        weights |= {self.restart_the_service: 1, self.restart_the_chat_server: 0.5}
        thread = self.threads[0]
        for _ in range(steps):
            thread = self.dice.choice([thread, thread, *self.threads])
            await self.dice.choices(list(weights), list(weights.values()))[0](thread)
            await self.wait(self.dice.choice([0.1, 1.5, 4, 4]))

    async def save_and_forget_in_peace(self):
        """Whatever went before, a calm chat works at the first try."""
        self.network.share_of_reports_lost = 0
        await self.wait(5)
        for text, answer, is_saved in ("I'm allergic to kiwi", "yes", True), ("forget kiwi", "forget", False):
            await self.send(text, self.threads[0], calm=True)
            await self.wait(5)
            await self.send(answer, self.threads[0], agrees_to=self.open[self.threads[0]], calm=True)
            await self.wait(5)
            assert any("kiwi" in one for one in self.saved) == is_saved, self.story("a calm answer did not count")


@pytest.fixture
def network(api, monkeypatch):
    network = Network(api, random.Random(0))
    transport = httpx2.MockTransport(network.carry)
    monkeypatch.setattr(connection, "new_http_client", lambda *_: httpx2.AsyncClient(transport=transport))
    monkeypatch.setattr(connection, "monotonic", lambda: time.time())  # Retry-After runs on the simulated clock.
    monkeypatch.setattr(connection, "RETRY_PAUSES", (0, 0))
    monkeypatch.setattr(outbox, "RESEND_SECONDS", 0.001)
    monkeypatch.setattr(TurnView, "last_down_at", None)
    return network


@pytest.mark.parametrize(
    ("threads", "share_of_reports_lost"),
    [([""], 0), (["t1", "t2"], 0), (["t1", "t2"], 0.3)],
    ids=["one thread", "two threads", "lost reports never cost a need"],
)
@pytest.mark.parametrize("seed", range(2))
def test_only_what_the_person_agreed_to_changes(network, clock, set_rules, seed, threads, share_of_reports_lost):
    set_rules(daily_questions=0, ignored_days=0, declined_days=0)  # So that most statements draw a question.
    network.share_of_reports_lost = share_of_reports_lost
    world = World(network, clock, random.Random(seed), threads)

    async def run():
        await world.live(steps=120)
        await world.save_and_forget_in_peace()
        await world.restart_the_chat_server(None)

    async_to_sync(run)()
    assert (world.changes["added"] >= 4, world.changes["removed"] >= 2) == (True, True), world.changes
