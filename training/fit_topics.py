"""Fits the weights that all hints share, and writes them where the service reads them. See data/topics/README.md."""

import json
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hintsite.language import encoder, packs
from hintsite.language.text import Text
from hintsite.language.topics import Topic, follow_ups, weights
from hintsite.language.topics.across import sample_of
from hintsite.language.topics.features import Use, key_word
from hintsite.language.topics.lessons import Lessons
from hintsite.language.topics.prose import Passages
from hintsite.language.topics.weights import Case

DATA = Path(__file__).parent / "data" / "topics" / "hints.toml"
FOLDS = 4
STRANGERS_STEP = 5  # A hint meets one in this many of the other hints' messages.
PENALTY = 0.02
NEWTON_STEPS, LONGEST_STEP = 200, 1.0  # A full step can overshoot without bound.
# Set, not fitted: staff expect one example to decide the messages next to it, and the data holds few such pairs.
TAUGHT = {"close": 2.0, "opposed": -4.0}


class Design(NamedTuple):
    """What is chosen for a case, where the weights are fitted."""

    by_words: tuple[str, ...]
    by_both: tuple[str, ...]
    doubt: Mapping[str, float]  # See weights.Scales.
    lean: float = 0.0  # Added to the verdict, since real chat has another share of wanted messages than the data.


_EXAMPLES = ("examples", "counter_examples")
_BY_MEANING = ("centre", "others", "alike", "context")
_BY_OWN = ("own", "examples", "others")
DESIGNS = {
    Case.TRIGGER_FROM_FEW: Design(
        ("usage", "context"), ("usage", "context", "examples", "alike"), {"surely_not": -3.5}, lean=-0.6
    ),
    Case.TRIGGER_FROM_MANY: Design(("own",), _BY_OWN, {"surely_not": -1.0, "surely": 2.2}),
    Case.TRIGGER_WITHOUT_THE_MODEL: Design(("usage", "shared"), (), {}),
    Case.PARAPHRASE_FROM_FEW: Design(("subject",), _BY_MEANING, {"surely_not": -3.2}, lean=0.7),
    Case.PARAPHRASE_FROM_MANY: Design(("own",), _BY_OWN, {"surely_not": -1.2}, lean=-1.8),
    Case.EXAMPLES_ALONE: Design(("subject",), _BY_MEANING, {"surely_not": -3.5}, lean=0.6),
    Case.ACROSS_FROM_FEW: Design((), ("across", "trigger"), {}, lean=1.4),
    Case.ACROSS_FROM_MANY: Design((), ("across", "trigger"), {}, lean=0.3),
    Case.FOLLOW_UP: Design((), ("across", "sequel", "words", "chatter", "ordinary"), {}),
}


class Trial(NamedTuple):
    """A hint, and messages that are none of its examples."""

    topic: Topic
    wanted: Sequence[str]
    unwanted: Sequence[str]
    strangers: Sequence[str]  # Written for other hints.


Row = tuple[dict[str, float], bool]  # The evidence about a message, and whether it should get the hint.


def read_hints() -> dict[str, dict[str, Any]]:
    return {
        slug: {name: tuple(value if name == "keywords" else value.splitlines()) for name, value in hint.items()}
        for slug, hint in tomllib.loads(DATA.read_text(encoding="utf-8")).items()
    }


def invented_trials(hints: Mapping[str, Mapping[str, Any]]) -> Iterator[Trial]:
    """Each hint as staff might set it up: in full, with one keyword, with other examples, and with examples alone."""
    for number, (slug, hint) in enumerate(hints.items()):
        keywords, examples, counters = hint["keywords"], hint["examples"], hint["counter_examples"]
        wanted, unwanted = hint["wanted"], hint["unwanted"]
        strangers = messages_of({other: hints[other] for other in hints if other != slug})
        setups = (
            (keywords, examples, counters),
            (keywords[:1], examples + wanted[::3], ()),
            (keywords, wanted[1::2], unwanted[:4]),
            ((), examples, ()),
        )
        for place, (words, yes, no) in enumerate(setups):
            yield Trial(
                Topic(slug, keywords=words, examples=yes, counter_examples=no, catch_paraphrases=True),
                [line for line in examples + wanted if line not in yes],
                [line for line in counters + unwanted if line not in no],
                strangers[(number + place) % STRANGERS_STEP :: STRANGERS_STEP],
            )


def shipped_trials(strangers: Sequence[str]) -> Iterator[Trial]:
    """Each shipped hint without a part of its examples, which are then its messages."""
    for slug, hint in shipped_hints().items():
        topic = Topic(slug, tuple(hint["triggers"]), catch_paraphrases=True)
        yes, no = hint["examples"], hint["counter_examples"]
        for fold in range(FOLDS if yes else 0):
            kept = [tuple(line for place, line in enumerate(lines) if place % FOLDS != fold) for lines in (yes, no)]
            taught = replace(topic, examples=kept[0], counter_examples=kept[1])
            yield Trial(taught, yes[fold::FOLDS], no[fold::FOLDS], strangers[fold::FOLDS])


def messages_of(hints: Mapping[str, Mapping[str, Any]]) -> list[str]:
    return [line for hint in hints.values() for line in hint["wanted"] + hint["unwanted"]]


def gather(trials: Sequence[Trial]) -> dict[Case, list[Row]]:
    """The evidence that the service would weigh for each message."""
    rows: dict[Case, list[Row]] = defaultdict(list)
    read: dict[str, Passages] = {}  # So that each message is encoded once.
    for topic, wanted, unwanted, strangers in trials:
        lessons = Lessons(topic)
        assert lessons.resemblance
        # A stranger with one of the hint's triggers may well be on its topic.
        unrelated = [line for line in strangers if not topic.spans_in(Text.of(line))]
        for line in (*wanted, *unwanted, *unrelated):
            passages = read[line] = read.get(line) or Passages(Text.of(line))
            if spans := topic.spans_in(passages.text):
                use = Use(passages.text, spans[0])
                case, figures = lessons.words_of_use(use)
                if use.is_bare:
                    continue
            else:
                use = key_word(passages.text, lessons.resemblance.word_centre)
                case, figures = lessons.words_of_paraphrase(passages)
            if not use.is_refused:
                rows[case].append((figures | lessons.meaning_of(use, passages), line in wanted))
    rows[Case.TRIGGER_WITHOUT_THE_MODEL] = rows[Case.TRIGGER_FROM_FEW]
    return rows


def gather_across(model: encoder.Encoder, topics: Sequence[Topic]) -> dict[Case, list[Row]]:
    """The evidence for the messages in other languages, and for the follow-ups."""
    rows: dict[Case, list[Row]] = defaultdict(list)
    taught = [Lessons(topic) for topic in topics]
    for row in read_rows("other_languages.jsonl"):
        text = Text.of(row["message"])
        sample = sample_of(model, text, row["language"])
        for lessons in taught:
            if evidence := lessons.across_languages(sample, trigger=float(bool(lessons.topic.spans_in(text)))):
                rows[evidence.case].append((evidence.figures, row["expect"] == lessons.topic.slug))
    follow_ups_rows = read_rows("follow_ups.jsonl")
    topic_of = {row["recent"][0]: row["expect"] for row in follow_ups_rows if row["expect"]}
    for row in follow_ups_rows:
        text, earlier = Text.of(row["message"]), Text.of(row["recent"][0])
        lessons = next(one for one in taught if one.topic.slug == topic_of[row["recent"][0]])
        if follow_ups.could_be_one(text):
            sample, figures = sample_of(model, text, text.language), follow_ups.figures(model, text, earlier)
            if evidence := lessons.across_languages(sample, **figures):
                rows[evidence.case].append((evidence.figures, bool(row["expect"])))
    return rows


def read_rows(name: str) -> list[dict[str, Any]]:
    return list(map(json.loads, DATA.with_name(name).read_text(encoding="utf-8").splitlines()))


def whole_topics(hints: Mapping[str, Mapping[str, Any]]) -> Iterator[Topic]:
    """The invented hints, which have English examples alone, and the shipped ones with those of every language."""
    for slug, hint in hints.items():
        yield Topic(slug, (), (), hint["examples"], hint["counter_examples"], keywords=hint["keywords"])
    for slug, hint in shipped_hints().items():
        parts = [hint, *(packs.read(code, "examples").get(slug, {}) for code in packs.TRANSLATED)]
        yes, no = (tuple(line for part in parts for line in part.get(name, ())) for name in _EXAMPLES)
        yield Topic(slug, tuple(hint["triggers"]), (), yes, no)


def shipped_hints() -> dict[str, dict[str, Any]]:
    paths = sorted(Path(str(files("capabilities") / "defaults")).glob("*.toml"))
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}


def regress(rows: Sequence[Row], names: Sequence[str], fixed: Mapping[str, float], lean: float = 0) -> dict[str, float]:
    """Logistic regression by Newton's method, beside some weights that are fixed."""
    inputs = np.array([[*(figures[name] for name in names), 1] for figures, _ in rows])
    offsets = np.array([weights.total({**fixed, "bias": 0}, figures) for figures, _ in rows])
    labels = np.array([is_wanted for _, is_wanted in rows])
    point = np.zeros(len(names) + 1)
    for _ in range(NEWTON_STEPS):
        shares = 0.5 + 0.5 * np.tanh((inputs @ point + offsets) / 2)
        curvature = (inputs.T * shares * (1 - shares)) @ inputs + PENALTY * np.eye(len(point))
        step = np.linalg.solve(curvature, inputs.T @ (shares - labels) + PENALTY * point)
        point -= step / max(float(np.linalg.norm(step)) / LONGEST_STEP, 1)
    point[-1] += lean
    return dict(zip([*names, "bias"], point.round(2).tolist(), strict=True)) | dict(fixed)


def fit(design: Design, rows: Sequence[Row]) -> dict[str, Any]:
    """The fields of one case's `weights.Scales`."""
    if not design.by_words:
        return {"by_words": {"bias": 0}, "by_both": regress(rows, design.by_both, {}, design.lean)}
    by_words = regress(rows, design.by_words, {})
    by_both = regress(rows, design.by_both, TAUGHT, design.lean) if design.by_both else by_words
    return {"by_words": by_words, "by_both": by_both, **design.doubt}


def summary(scales: weights.Scales, rows: Sequence[Row]) -> str:
    """How the weights do on the rows that they were fitted to."""
    shown = []
    for figures, is_wanted in rows:
        log_odds = weights.total(scales.by_words, figures)
        if scales.surely_not < log_odds < scales.surely:
            log_odds = weights.total(scales.by_both, figures)
        if log_odds >= 0:
            shown.append(is_wanted)
    recall = sum(shown) / sum(is_wanted for _, is_wanted in rows)
    return f"{len(rows):6} messages, precision {np.mean(shown):.2f}, recall {recall:.2f}"


def main() -> None:
    if not (model := encoder.prepare()):
        raise SystemExit("The weights cannot be fitted without the model.")
    hints = read_hints()
    rows = gather([*invented_trials(hints), *shipped_trials(messages_of(hints))])
    rows |= gather_across(model, list(whole_topics(hints)))
    fitted = {case: fit(design, rows[case]) for case, design in DESIGNS.items()}
    weights.FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")
    for case, scales in fitted.items():
        print(f"{case:26} {summary(weights.Scales(**scales), rows[case])}")


if __name__ == "__main__":
    main()
