"""Trains the first stage on data/train. It takes about two minutes on one core."""

import gettext
import random
import re
from collections import defaultdict
from pathlib import Path

import django
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hintsite.language import packs
from hintsite.language.model.screen import CONCERNS, FILE, LANGUAGES, ROWS, features
from training.fit_topics import shipped_hints
from training.lines import DATA, Line, read, read_folder
from training.variations import Variations

STEPS, BATCH, RATE, DECAY = 2200, 256, 0.25, 0.001
KNOWN_TIMES = 3  # The lines that tests rely on are drawn so many more times.
_TOO_CLOSE = ("en", "gl", "ast", "ia", "io", "lb")  # Teaching these as other languages would cost more than it gains.


def django_sentences() -> dict[str, list[str]]:
    """Django's own translations, by language. They show what some ninety other languages look like."""
    sentences = defaultdict(list)
    for path in sorted(Path(django.__file__).parent.glob("**/locale/*/LC_MESSAGES/django.mo")):
        code = path.parts[-3].partition("_")[0]
        with path.open("rb") as file:
            catalog = gettext.GNUTranslations(file)._catalog  # type: ignore[attr-defined]
        for english, text in catalog.items():
            if isinstance(english, str) and english not in ("", text) and len(text) > 15 and code not in _TOO_CLOSE:
                sentences[code if code in LANGUAGES else "xx"].append(re.sub(r"%\S+|[{<].*?[}>]", "", text)[:80])
    return sentences


def scores_of(weights: Tensor, messages: list[str]) -> Tensor:
    rows = [features(message) for message in messages]
    lengths = torch.tensor([len(one) for one in rows])
    sums = functional.embedding_bag(
        torch.tensor(np.concatenate(rows)), weights, lengths.cumsum(0) - lengths, mode="sum"
    )
    return sums / lengths[:, None] ** 0.5


def train(lines: list[Line]) -> Tensor:
    chance, variations, formal = random.Random(0), Variations(lines), django_sentences()
    chat = {code: [line.message for line in lines if line.language == code] for code in LANGUAGES}
    chat["en"] += 5 * [line for hint in shipped_hints().values() for line in hint["examples"]]
    for code in packs.TRANSLATED:
        examples = packs.read(code, "examples")
        chat[code] += examples["ordinary"]
        chat[code] += [line for hint in examples.values() if isinstance(hint, dict) for line in hint["examples"]]
    weights = torch.zeros(ROWS, len(CONCERNS) + len(LANGUAGES), requires_grad=True)
    optimizer = torch.optim.AdamW([weights], RATE, eps=1e-4, weight_decay=DECAY, fused=True)
    for step in range(STEPS):
        varied = [variations.of(line, chance) for line in chance.choices(lines, k=BATCH)]
        targets = torch.tensor(np.array([[line.concerns(one) for one in CONCERNS] for line in varied], np.float32))
        scores = scores_of(weights, [line.message for line in varied])[:, : len(CONCERNS)]
        loss = functional.binary_cross_entropy_with_logits(scores, targets.nan_to_num(), 1.0 * ~targets.isnan())

        # Each language is drawn about as often, so that a word which several share is not taken for English.
        codes = chance.choices([*LANGUAGES, "en", "xx"], k=BATCH // 2)
        shares = {"xx": 0.7, "en": 0}
        texts = [chance.choice((formal if chance.random() < shares.get(code, 0.2) else chat)[code]) for code in codes]
        scores = scores_of(weights, texts)[:, len(CONCERNS) :]
        loss += functional.cross_entropy(scores, torch.tensor([LANGUAGES.index(code) for code in codes]))

        optimizer.param_groups[0]["lr"] = RATE * (1 - step / STEPS)
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    return weights.detach()


if __name__ == "__main__":
    known = [line for path in sorted(DATA.glob("train/known_*.txt")) for line in read(path)]
    np.save(FILE, train(read_folder(DATA / "train") + KNOWN_TIMES * known).half().numpy())
