r"""Whole conversations, each as a different person texts. A transcript in `conversations/` reads:

    > a message, some seconds after the last; \n is a line break  [asks]
    >> a message 300 ms after the last  [no question]
    (a day later)

    saved: kind, polarity, a telling word of the preference
    request: a message at the end
    recalls: words, in its prompt
    omits: words, not in its prompt

The `saved` lines are all that may be saved.
"""

import re
from pathlib import Path

import pytest

TRANSCRIPTS = sorted(Path(__file__).with_name("conversations").glob("*.txt"))
MESSAGE = re.compile(r"(>>?) (.+?)(?:  \[(asks|no question)\])?")
SECONDS = {">>": 0.3, ">": 8}
HOURS = {"(an hour later)": 1, "(a day later)": 25, "(a month later)": 31 * 24}


def differences(wanted, preferences):
    """What is missing from the saved preferences, and what is there unwanted."""
    left = [(each.kind, each.polarity, f"{each.value} {each.qualifier or ''}".strip()) for each in preferences]
    for kind, polarity, word in wanted:
        if found := [each for each in left if each[:2] == (kind, polarity) and word.lower() in each[2].lower()]:
            left.remove(found[0])
        else:
            yield f"not saved: {kind}, {polarity}, {word}"
    yield from (f"saved unwanted: {', '.join(each)}" for each in left)


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
def test_what_is_saved_and_recalled_is_what_the_person_wants(transcript, chat, clock, model):
    wanted, misses = [], []
    for line in transcript.read_text(encoding="utf-8").splitlines():
        label, _, text = line.partition(": ")
        if message := MESSAGE.fullmatch(line):
            pace, words, mark = message.groups()
            clock.advance(seconds=SECONDS[pace])
            turn = chat.turn(words.replace(r"\n", "\n"))
            print(line, *turn.bubbles, sep="\n    ")  # pytest shows both sides of a failed conversation
            if mark and turn.asks != (mark == "asks"):
                misses.append(line)
        elif line in HOURS:
            clock.advance(hours=HOURS[line])
        elif label == "saved":
            wanted.append(text.split(", "))
        elif label == "request":
            request, prompt = text, (chat.turn(text, recall=True, dry_run=True).prompt or "").lower()
            recalled = prompt.partition("\n")[2]  # the first line only instructs the LLM
        elif label in ("recalls", "omits"):
            wrong = [word for word in text.split(", ") if (word.lower() in recalled) != (label == "recalls")]
            misses += [f"{request}: wanted {label} {word}" for word in wrong]
        else:
            assert not line or line.startswith("#"), f"not a line of a transcript: {line}"

    misses += differences(wanted, chat.saved())
    assert not misses, "\n".join(misses)
