"""The messages that the loads are made of."""

import json
import random
import re
from collections.abc import Sequence
from pathlib import Path

_HERE = Path(__file__).parent

QUIET = (_HERE / "quiet.txt").read_text(encoding="utf-8").splitlines()  # None gets a hint or a question.
HINTED = ["planning a vacation to italy", "can we split the bill for dinner", "am i busy tomorrow?"]
MIXED_SHARE = 1 / 20
MIXED = [QUIET[n % len(QUIET)] if n % 20 else HINTED[n % len(HINTED)] for n in range(60 * len(QUIET))]

# Each is repeated up to the wanted length.
LONG = [
    "we painted the kitchen green and it looks great. ",
    "going to flight hotel busy email receipt ",
    "I always drink green tea and I never eat figs. ",
    "i like i love i hate ",
    "died scared hospital ",
    "a",
    "4111 ",
    "\"'(`<",
    "😀",
    "e\u0301\u0302\u0303",
]


def real_chat(files: Sequence[Path]) -> list[str]:
    """The messages in these JSON Lines files, or else the project's own. Shuffled, so that any stretch is typical."""
    messages = []
    for file in files or [_HERE / "topics/labelled.jsonl"]:
        with file.open(encoding="utf-8") as lines:
            messages += [json.loads(line)["message"] for line in lines if line.strip()]
    if not files:
        for script in sorted((_HERE.parent / "tests/integration/turns/conversations").iterdir()):
            messages += re.findall(r"^>+ (.+?)(?:  \[.*)?$", script.read_text(encoding="utf-8"), re.MULTILINE)
    random.Random(0).shuffle(messages)
    return messages
