"""What needs the staff, the gravest first. Each person is told only of what they may see."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.urls import reverse
from django.utils.text import Truncator, capfirst

from capabilities.engine.match import live_catalogue
from capabilities.models import Hint
from hintsite.core.models import Rules
from hintsite.language import encoder
from metrics.attention import Finding, findings
from preferences.models import Category, CategoryKey, Cue, VoiceLine
from preferences.models.vocabulary import VocabularyRow
from preferences.models.voice import LINES
from preferences.vocabulary import live_reader

MAX_CAUSE_LENGTH = 200


class Task(NamedTuple):
    sentence: str
    action: str = ""
    url: str = ""
    command: str = ""  # For what no page can mend.


def tasks_for(user: Any, now: datetime) -> list[Task]:
    rules = Rules.objects.first() or Rules()
    tasks = []
    if rules.paused:
        tasks.append(_pause(rules, may_resume=user.has_perm("core.change_rules")))
    if encoder.current() is None:
        tasks.append(_MISSING_MODEL)
    if _may_see(user, Rules):
        tasks += _broken_rules(rules)
    if _may_see(user, Hint):
        tasks += _broken_hints()
    for model in (Cue, Category, CategoryKey):
        if _may_see(user, model):
            tasks += _broken_vocabulary(model)
    if _may_see(user, VoiceLine):
        tasks += _broken_replies()
    if user.has_perm("capabilities.view_metrics"):
        tasks += _from_metrics(findings(now))
    return tasks


_MISSING_MODEL = Task(
    "The sentence model is missing or damaged, so messages are judged by their words alone, and less well. "
    "The log gives the cause. Run this on the server, then restart it:",
    command="hintsite download_model",
)


def _pause(rules: Rules, *, may_resume: bool) -> Task:
    sentence = "All hints are paused in the global rules."
    return Task(sentence, "Resume them", _page_of(rules)) if may_resume else Task(sentence)


def _broken_rules(rules: Rules) -> Iterator[Task]:
    try:
        rules.clean_fields()
    except ValidationError as error:
        for field, causes in error.message_dict.items():
            yield _repair(rules, f"In the global rules, “{field.replace('_', ' ')}” has a fault.", causes[0])


def _broken_hints() -> Iterator[Task]:
    broken = live_catalogue.get().broken
    for hint in Hint.objects.filter(slug__in=broken):
        yield _repair(hint, f"The hint {hint} is off until it is repaired.", capfirst(broken[hint.slug]))


def _broken_vocabulary(model: type[Cue | Category | CategoryKey]) -> Iterator[Task]:
    for row in model.objects.all():
        if getattr(row, "enabled", True) and (cause := _fault_of(row)):
            yield _repair(row, f"The {row._meta.verbose_name} “{row}” is off until it is repaired.", cause)


def _fault_of(row: VocabularyRow) -> str | None:
    too_large = live_reader.get().broken.get(row.name) if isinstance(row, Cue) else None
    return next(iter(row.problems()), too_large)


def _broken_replies() -> Iterator[Task]:
    for row in VoiceLine.objects.filter(name__in=LINES):
        if cause := LINES[row.name].problem_with(row.text):
            yield _repair(row, f"The reply “{row}” has its standard text until it is repaired.", cause)


def _from_metrics(found: list[Finding]) -> Iterator[Task]:
    for kind, action in (("annoys", "See the figures"), ("test_finished", "See the result")):
        yield from (Task(each.sentence, action, each.url) for each in found if each.kind == kind)
    # One change to the chat server mends them all.
    if unmeasured := [each.name for each in found if each.kind == "never_used"]:
        sentence = f"The chat server has never sent “used” for {', '.join(unmeasured)}, so adoption cannot be measured."
        yield Task(sentence, "See how to report it", f"{reverse('api-docs')}#/Hints/report_event")


def _repair(row: Model, sentence: str, cause: str) -> Task:
    return Task(f"{sentence} {Truncator(cause).chars(MAX_CAUSE_LENGTH)}", "Open it", _page_of(row))


def _page_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def _may_see(user: Any, model: type[Model]) -> bool:
    return any(user.has_perm(f"{model._meta.app_label}.{verb}_{model._meta.model_name}") for verb in ("view", "change"))
