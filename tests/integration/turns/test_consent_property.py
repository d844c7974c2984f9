"""Whatever happens, in any order: nothing is saved or deleted without a yes to the question that showed it.

The test knows only what a user would: the bubbles and prompts that they were shown, and what they said to them.
Messages cross, buttons are pressed twice, and each request may reach a server whose clock is off.
"""

import random
import re
from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from django.utils import timezone

from hintsite.core.models import UserKey
from preferences.models import Preference
from tests.support.crossing import crossed

# Each wording names one thing, so a duplicate can be told without the product's own idea of sameness.
WORDINGS = {
    "aisle": ["aisle seats", "an Aisle Seat"],
    "window": ["window seats", "a window seat"],
    "hyatt": ["Hyatt", "hyatt"],
    "marriott": ["Marriott"],
    "olive": ["olives", "Olives"],
}
VALUES = [value for wordings in WORDINGS.values() for value in wordings]
OPENINGS = ["I love", "I prefer", "I hate", "remember that I like"]
CONSENTS = ["yes", "sure", "👍", "replace", "keep both", "yes to all", "forget"]
OTHER_REPLIES = ["no", "edit", "remember that", "yes but not really", "hello", "lol", "put it under work"]
FORGETTINGS = ["forget everything", "undo", "I gave up olives", "delete Hyatt"]


class Seen(NamedTuple):
    """A question as it reached the user."""

    text: str
    id: str | None = None
    message_id: int | None = None

    @property
    def preview(self):
        found = re.search(r"• Category: (\S+).*\n• Preference: (.*)\n", self.text)
        return found and found.groups()


class User:
    def __init__(self, chat, clock, dice, skew):
        self.chat, self.clock, self.dice, self.skew = chat, clock, dice, skew
        self.sent = []
        self.question = None  # The one that a typed yes would mean.
        self.buttons = []  # Every question that they were shown.
        self.accepted = []
        self.saved = {}
        self.counts = Counter()

    def act(self):
        """Take a random step, and check the promises."""
        steps = {self.state: 5, self.consent: 7, self.reply: 3, self.change: 1, self.ask_to_forget: 1, self.retry: 2}
        steps |= {self.cross: 3, self.burst: 1, self.send_late: 1, self.double_click: 2, self.lose_bubble: 1}
        steps |= {self.pretend: 1, self.wait: 1, self.detect: 1, self.confirm_by_route: 2}
        self.accepted = []
        self.clock.advance(seconds=8)
        self.dice.choices(list(steps), list(steps.values()))[0]()
        before, self.saved = self.saved, {one.pk: one for one in Preference.of(UserKey(self.chat.user_id))}
        added = [(one.category, one.describe()) for pk, one in self.saved.items() if pk not in before]
        deleted = [one.describe() for pk, one in before.items() if pk not in self.saved]
        assert added in ([], [seen.preview for seen in self.accepted])
        assert all(any(text in seen.text for seen in self.accepted) for text in deleted)
        assert all(one.content() == before[pk].content() for pk, one in self.saved.items() if pk in before)
        things = Counter((next(filter(one.value.lower().count, WORDINGS)), one.polarity) for one in self.saved.values())
        assert set(things.values()) <= {1}
        self.counts.update(added=len(added), deleted=len(deleted))

    @contextmanager
    def on_some_server(self):
        offset = self.dice.choice([0, self.skew])
        self.clock.advance(seconds=offset)
        yield
        self.clock.advance(seconds=-offset)

    def statement(self):
        count = self.dice.choice([1, 1, 2])
        return " ".join(f"{self.dice.choice(OPENINGS)} {self.dice.choice(VALUES)}." for _ in range(count))

    def send(self, message, **fields):
        self.sent.append((message, fields))
        number = len(self.sent)
        with self.on_some_server():
            self.read(self.chat.turn(message, message_id=number, **fields), number)

    def read(self, turn, message_id):
        if turn.asks:
            self.question = Seen(turn.bubbles[-1], turn.question_id, message_id)
            self.buttons.append(self.question)

    def say(self, message):
        self.question = None
        self.send(message)

    def agree(self):
        self.accepted = [self.question] if self.question else []
        return self.dice.choice(CONSENTS)

    def state(self):
        self.say(self.statement())

    def consent(self):
        self.say(self.agree())

    def reply(self):
        self.say(self.dice.choice(OTHER_REPLIES))

    def change(self):
        self.say(f"make it {self.dice.choice(VALUES)}")

    def ask_to_forget(self):
        self.say(self.dice.choice(FORGETTINGS))

    def overtaker(self):
        return self.dice.choice([self.statement(), "forget everything", "yes"])

    def cross(self):
        """The yes comes in while another message holds the lock."""
        yes, other = self.agree(), self.overtaker()
        with crossed(lambda: self.say(other), self.clock):
            self.send(yes)

    def burst(self):
        """The yes follows a new question too closely for it to have been read."""
        if self.question and self.question.preview and not self.skew:
            yes = self.agree()
            self.say("forget everything")
            self.clock.advance(milliseconds=400)
            self.send(yes)

    def send_late(self):
        """The yes is held up on its way, and says when it was sent."""
        yes, sent_at = self.agree(), timezone.now()
        self.clock.advance(seconds=self.skew + 1.5)
        self.say(self.overtaker())
        self.clock.advance(seconds=2)
        self.send(yes, sent_at=sent_at.isoformat())

    def double_click(self):
        if self.buttons:
            seen = self.dice.choice(self.buttons[-2:])
            self.accepted, label = [seen], "Replace" if "[Replace]" in seen.text else "Yes"
            for _ in range(2):
                self.send(label, question_id=seen.id)

    def retry(self):
        if self.sent:
            number = self.dice.randint(max(len(self.sent) - 4, 1), len(self.sent))
            (message, fields), known = self.sent[number - 1], {seen.message_id for seen in self.buttons}
            turn = self.chat.turn(message, message_id=number, **fields)
            if number not in known:  # Only what was lost is sent on.
                self.read(turn, number)

    def lose_bubble(self):
        if self.question:
            self.chat.report("undelivered", message_id=self.question.message_id)
            self.buttons.remove(self.question)
            self.question = None

    def pretend(self):
        self.chat.turn("yes", **{self.dice.choice(["dry_run", "is_group"]): True})

    def wait(self):
        self.clock.advance(minutes=self.dice.choice([16, 25 * 60, 100 * 24 * 60]))
        self.question = None

    def detect(self):
        self.chat.detect(self.statement())

    def confirm_by_route(self):
        if pending := self.chat.send("get", "proposals").results:
            proposal = self.dice.choice(pending)
            if self.dice.random() < 0.3:
                proposal = self.chat.edit(proposal, value=self.dice.choice(VALUES))
            if self.dice.random() < 0.3:
                self.chat.decline(proposal)
            else:
                self.accepted = [Seen(proposal.prompt)]
                for _ in range(2):
                    self.chat.confirm(proposal, resolution=self.dice.choice(["replace", "keep_both"]))


@pytest.mark.parametrize("skew", [0, 3])
@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_saved_or_deleted_without_a_yes_and_nothing_is_duplicated(chat, clock, set_rules, seed, skew):
    set_rules(daily_questions=0, ignored_days=0)  # So that most statements draw a question.
    dice = random.Random(seed)
    users = [User(chat.as_user(name), clock, dice, skew) for name in ("u1", "u2")]
    for _ in range(150):
        dice.choice(users).act()
    counts = users[0].counts + users[1].counts
    assert (counts["added"] >= 3, counts["deleted"] >= 1) == (True, True)
    for user in users:
        copy = chat.as_user(f"copy of {user.chat.user_id}")
        copy.import_file(user.chat.export())
        assert copy.export() == user.chat.export()
