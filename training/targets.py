"""What the network should give for a line, and how far from that it is."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hintsite.language.model.base import WIDTH, Base
from hintsite.language.model.labels import DETAILS, KINDS, LABELS, STATED, TAGS, THINGS
from hintsite.language.model.reader import LINK_WIDTH, Tokens, ending_of
from training.lines import Line

Batch = dict[str, Tensor]

UNKNOWN = -1
NO_THING = -2  # A tag that is anything but one of THINGS.
_NO_THING_TAGS = [index for index, tag in enumerate(TAGS) if tag not in THINGS]


def batch_of(lines: list[Line], base: Base) -> Batch:
    tokenized = [
        Tokens.of(base.encode(line.message), base.encode(ending_of(line.previous)) if line.previous else None)
        for line in lines
    ]
    shape = len(lines), max(len(tokens.spans) for tokens in tokenized)
    states, segments, present = np.zeros((*shape, WIDTH), np.float32), np.zeros(shape, np.int64), np.zeros(shape, bool)
    tags, begins, kinds = (np.full(shape, UNKNOWN) for _ in range(3))
    links = np.full((*shape, shape[1]), UNKNOWN, np.int8)
    for row, (line, tokens) in enumerate(zip(lines, tokenized, strict=True)):
        length = len(tokens.spans)
        states[row, :length], segments[row, :length], present[row, :length] = tokens.states, tokens.segments, True
        starts, ends = np.array(tokens.spans).T
        tags[row, :length][starts < ends] = {"": 0, "things": NO_THING}.get(line.only, UNKNOWN)
        in_previous = tokens.segments == 1
        skipped = (len(line.previous) - len(ending_of(line.previous))) * in_previous
        starts, ends = starts + skipped, ends + skipped
        covered = {
            mark: np.flatnonzero(
                (starts < ends) & (starts < mark.end) & (ends > mark.start) & (in_previous == mark.in_previous)
            )
            for mark in line.marks
        }
        for mark, positions in covered.items():
            tags[row, positions] = TAGS.index(mark.role)
            begins[row, positions], begins[row, positions[:1]] = 0, 1
            if mark.role in STATED and not line.only:
                kinds[row, positions] = KINDS.index(mark.kind)
            for thing in (other for other in covered if other.is_thing and mark.role in DETAILS):
                links[row][np.ix_(positions, covered[thing])] = mark.belongs_to(thing)
    arrays = {
        "states": states,
        "segments": segments,
        "present": present,
        "tags": tags,
        "begins": begins,
        "kinds": kinds,
    }
    arrays |= {"links": links, "labels": np.array([_labels(line) for line in lines])}
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _labels(line: Line) -> list[int]:
    known = [int(label in line.labels) if line.knows(label) else UNKNOWN for label in LABELS]
    return [*known, int(any(mark.is_thing for mark in line.marks)) if line.only in ("", "things") else UNKNOWN]


def loss_of(outputs: dict[str, Tensor], batch: Batch) -> Tensor:
    """The loss for each line, on average. What is UNKNOWN costs nothing."""
    tags = outputs["tags"].log_softmax(-1)
    links = outputs["links"][..., :LINK_WIDTH] @ outputs["links"][..., LINK_WIDTH:].mT
    by_token = (
        _choice(tags, batch["tags"])
        - (tags[..., _NO_THING_TAGS].logsumexp(-1) * (batch["tags"] == NO_THING)).sum()
        + 0.5 * _choice(outputs["kinds"].log_softmax(-1), batch["kinds"])
        + 0.5 * _yes_or_no(outputs["begins"][..., 0], batch["begins"])
        + 0.2 * _yes_or_no(links, batch["links"])
    )
    return (0.5 * by_token + _yes_or_no(outputs["labels"], batch["labels"])) / len(tags)


def _choice(log_probabilities: Tensor, targets: Tensor) -> Tensor:
    return -(log_probabilities.gather(-1, targets.clamp(min=0)[..., None])[..., 0] * (targets >= 0)).sum()


def _yes_or_no(logits: Tensor, targets: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(logits, targets.float(), reduction="none")
    return (losses * (targets >= 0)).sum()
