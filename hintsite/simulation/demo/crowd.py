"""Made-up users who talk to the real engine and react to what it says."""

import heapq
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from capabilities.engine.react import ReportedEvent
from capabilities.models import Hint, HintEvent, Kind
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.install.defaults import read_toml
from hintsite.core.message import Message
from hintsite.core.models import UserKey
from hintsite.language.text import Text
from hintsite.turns.engine import Turn, take_turn
from hintsite.turns.reports import take_event
from metrics.counting.periods import Period

DAYS, USERS = 90, 3000
GROWTH = 0.65  # Under 1, more users arrive as time goes on.
STORY = Path(__file__).with_name("story.toml")

Step = Callable[[], object]


class Crowd:
    """Simulated users and staff, as a queue of steps in order of time. Each step may add more."""

    def __init__(self, users: int, end: datetime) -> None:
        self.story, self.random = read_toml(STORY), Random(1)
        self.now = self.start = Period.until(end, days=DAYS).start
        self.end = end
        self.queue: list[tuple[datetime, int, Step]] = []
        self.order = count()
        self.last_edit: dict[str, dict[str, Any]] = {}
        self.adopters: set[tuple[UserKey, str]] = set()
        for edit in self.story["edits"]:
            self.after(partial(self.edit_hint, edit), days=DAYS - edit["days_ago"])
        for number in range(users):
            self.after(partial(self.arrive, UserKey(f"demo-{number}")), days=DAYS * self.random.random() ** GROWTH)

    def live_through(self, day: int) -> None:
        """Run the steps that are due by the end of this day of the simulation."""
        while self.queue and self.queue[0][0] <= min(self.start + timedelta(days=day + 1), self.end):
            self.now, _, step = heapq.heappop(self.queue)
            step()

    def after(self, step: Step, **delay: float) -> None:
        """Queue a step for after this delay."""
        heapq.heappush(self.queue, (self.now + timedelta(**delay), next(self.order), step))

    def chance(self, probability: float) -> bool:
        """True with this probability."""
        return self.random.random() < probability

    def say(self, user: UserKey, words: str, **context: Any) -> Turn:
        """Send a message from the user through the real engine."""
        return take_turn(Message(user=user, text=Text.of(words), now=self.now, **context))

    def report(self, user: UserKey, kind: Kind, **about: str) -> None:
        """Report an event, as the chat server would."""
        take_event(user, ReportedEvent(kind=kind, at=self.now, **about))

    # Staff

    def edit_hint(self, edit: dict[str, Any]) -> None:
        hint = Hint.objects.get(slug=edit["slug"])
        for name, value in edit["changes"].items():
            setattr(hint, name, value)
        hint._history_date = self.now  # type: ignore[attr-defined]
        hint.save()
        Snapshot.expire_all()
        self.last_edit[hint.slug] = edit

    # Hints

    def arrive(self, user: UserKey) -> None:
        """Start a new user: choose their topic, mention it, and queue what else they will do."""
        topics = self.story["topics"]
        (slug,) = self.random.choices(list(topics), [topic["share"] for topic in topics.values()])
        if self.chance(topics[slug]["finds_it_alone"]):
            self.after(partial(self.use, user, slug), days=self.random.uniform(0, 7))
        if self.chance(0.12):
            self.after(partial(self.state_preference, user), hours=self.random.uniform(2, 48))
        if self.chance(0.15):
            kind = "sensitive" if self.chance(0.1) else "off_topic"
            self.after(partial(self.say, user, self.random.choice(self.story["chatter"][kind])), days=1)
        self.mention(user, slug)

    def mention(self, user: UserKey, slug: str) -> None:
        """Have the user write about a hint's topic, react to any hint, and perhaps come back to it."""
        kind = self.random.choice(self.story["topics"][slug]["messages"])
        connected = frozenset({slug.removesuffix("_connect")} if (user, slug) in self.adopters else ())
        turn = self.say(
            user, self.random.choice(kind["says"]), is_group=self.chance(0.04), connected_services=connected
        )
        if showing := turn.decision.showing:
            self.react(user, showing, kind)
        if self.chance(0.42):
            self.after(partial(self.mention, user, slug), days=self.random.expovariate(1 / 4))

    def react(self, user: UserKey, showing: HintEvent, kind: dict[str, Any]) -> None:
        """Have the user miss, complain about, follow, dismiss or ignore a hint, by chance."""
        slug, hint_id = showing.capability, str(showing.pk)
        edit = self.last_edit.get(slug, {})
        edit = edit | edit.get("by_variant", {}).get(showing.variant, {})
        if self.chance(0.01):
            self.report(user, Kind.UNDELIVERED, hint_id=hint_id)
        elif self.chance(kind["annoys"] * edit.get("annoys", 1)):
            words = "no more tips" if self.chance(0.25) else self.random.choice(self.story["chatter"]["complaints"])
            self.after(partial(self.say, user, words), minutes=1)
        elif self.chance(kind["persuades"] * edit.get("persuades", 1)):
            self.after(partial(self.use, user, slug), days=self.random.expovariate(1))
        elif self.chance(0.04):
            self.report(user, Kind.DISMISSED, hint_id=hint_id)

    def use(self, user: UserKey, slug: str) -> None:
        """Have the user use a feature."""
        self.adopters.add((user, slug))
        self.report(user, Kind.USED, capability=slug)

    # Preferences

    def state_preference(self, user: UserKey) -> None:
        """Have the user state a preference, and perhaps edit and answer the question."""
        kind = self.random.choice(self.story["preferences"])
        if not self.say(user, self.random.choice(kind["says"])).reply.asks:
            return
        if "edit" in kind and self.chance(0.1):
            self.after(partial(self.say, user, kind["edit"]), minutes=1)
        if self.chance(kind["accepted"]):
            self.after(partial(self.say, user, "yes"), minutes=2)
        elif self.chance(0.5):
            self.after(partial(self.say, user, "no"), minutes=2)
