"""Whatever happens, in any order: no preference without a yes to its preview, and none twice.

The test knows only what a user would: the bubbles and prompts that they were shown, and what they said to them.
"""

import random
import re
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from hintsite.core.models import UserKey
from preferences.models import Preference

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
CONSENTS = ["yes", "sure", "👍", "replace", "keep both"]
OTHER_REPLIES = ["no", "edit", "remember that", "yes but not really", "hello", "put it under work", "forget everything"]


def previewed(text):
    found = re.search(r"• Category: (\S+).*\n• Preference: (.*)\n", text)
    return found and found.groups()


class User:
    def __init__(self, chat, clock, dice):
        self.chat, self.clock, self.dice = chat, clock, dice
        self.sent = []
        self.question = None  # The preview in the last bubble, when it came, and the message that drew it.
        self.accepted = None
        self.saved = {}

    def act(self):
        """Take a random step, check the promises, and return how many preferences it added."""
        steps = {self.state: 5, self.consent: 6, self.reply: 3, self.change: 1, self.retry: 2, self.lose_bubble: 1}
        steps |= {self.pretend: 1, self.wait: 1, self.detect: 1, self.press_button: 3}
        self.accepted = None
        self.dice.choices(list(steps), list(steps.values()))[0]()
        before, self.saved = self.saved, {one.pk: one for one in Preference.of(UserKey(self.chat.user_id))}
        shown = {pk: (one.category, one.describe()) for pk, one in self.saved.items()}
        assert [shown[pk] for pk in shown if pk not in before] in ([], [self.accepted])
        assert all(one.content() == before[pk].content() for pk, one in self.saved.items() if pk in before)
        things = Counter((next(filter(one.value.lower().count, WORDINGS)), one.polarity) for one in self.saved.values())
        assert set(things.values()) <= {1}
        return len(self.saved.keys() - before.keys())

    def statement(self):
        count = self.dice.choice([1, 1, 2])
        return " ".join(f"{self.dice.choice(OPENINGS)} {self.dice.choice(VALUES)}." for _ in range(count))

    def say(self, message):
        self.sent.append(message)
        bubbles = self.chat.turn(message, message_id=len(self.sent)).bubbles
        preview = previewed(bubbles[-1]) if bubbles else None
        self.question = preview and (preview, timezone.now(), len(self.sent))

    def state(self):
        self.say(self.statement())

    def consent(self):
        if self.question and timezone.now() - self.question[1] <= timedelta(minutes=15):
            self.accepted = self.question[0]
        self.say(self.dice.choice(CONSENTS))

    def reply(self):
        self.say(self.dice.choice(OTHER_REPLIES))

    def change(self):
        self.say(f"make it {self.dice.choice(VALUES)}")

    def retry(self):
        if self.sent:
            number = self.dice.randint(max(len(self.sent) - 4, 1), len(self.sent))
            self.chat.turn(self.sent[number - 1], message_id=number)

    def lose_bubble(self):
        if self.question:
            self.chat.report("undelivered", message_id=self.question[2])
            self.question = None

    def pretend(self):
        self.chat.turn("yes", **{self.dice.choice(["dry_run", "is_group"]): True})

    def wait(self):
        self.clock.advance(minutes=self.dice.choice([1, 16, 25 * 60, 100 * 24 * 60]))

    def detect(self):
        self.chat.detect(self.statement())

    def press_button(self):
        if pending := self.chat.send("get", "proposals").results:
            proposal = self.dice.choice(pending)
            if self.dice.random() < 0.3:
                proposal = self.chat.edit(proposal, value=self.dice.choice(VALUES))
            if self.dice.random() < 0.3:
                self.chat.decline(proposal)
            elif self.dice.random() < 0.5:
                self.accepted = previewed(proposal.prompt)
                for _ in range(2):
                    self.chat.confirm(proposal, resolution=self.dice.choice(["replace", "keep_both"]))


@pytest.mark.parametrize("seed", range(8))
def test_no_preference_appears_without_a_yes_and_none_is_duplicated(chat, clock, set_rules, seed):
    set_rules(daily_questions=0, ignored_days=0)  # So that most statements draw a question.
    dice = random.Random(seed)
    users = [User(chat.as_user(name), clock, dice) for name in ("ann", "bob")]
    added = sum(dice.choice(users).act() for _ in range(150))
    assert added >= 3
    for user in users:
        copy = chat.as_user(f"copy of {user.chat.user_id}")
        copy.import_file(user.chat.export())
        assert copy.export() == user.chat.export()
