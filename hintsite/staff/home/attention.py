"""What needs the staff, the gravest first. Each person is told only of what they may see."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils.text import Truncator, capfirst
from django.utils.timezone import localtime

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
_HARM = ("repeats", "backfires")


class Task(NamedTuple):
    """Something for staff to attend to, with the link or the command for it."""

    sentence: str
    action: str = ""
    url: str = ""
    command: str = ""  # For what no page can mend.
    undo_url: str = ""


def tasks_for(user: Any, now: datetime) -> list[Task]:
    """What needs this staff member's attention, the gravest first."""
    rules = Rules.objects.first() or Rules()
    found = findings(now) if user.has_perm("capabilities.view_metrics") else []
    tasks = [Task(each.sentence, "See the figures", each.url) for kind in _HARM for each in found if each.kind == kind]
    if _may_see(user, Hint):
        tasks += _tasks_for_stops(user)
    if rules.paused:
        resume = ("Resume them", _admin_url(rules)) if user.has_perm("core.change_rules") else ("", "")
        tasks.append(Task("All hints are paused in the global rules.", *resume))
    if encoder.current() is None:
        tasks.append(_MISSING_MODEL)
    if _may_see(user, Rules):
        tasks += _tasks_for_broken_rules(rules)
    if _may_see(user, Hint):
        tasks += _tasks_for_broken_hints()
    for model in (Cue, Category, CategoryKey):
        if _may_see(user, model):
            tasks += _tasks_for_broken_vocabulary(model)
    if _may_see(user, VoiceLine):
        tasks += _tasks_for_broken_replies()
    return tasks + list(_tasks_from_findings(found))


def _tasks_for_stops(user: Any) -> Iterator[Task]:
    for hint in Hint.objects.filter(enabled=True, stops__isnull=False).distinct().prefetch_related("stops"):
        for stop in hint.stops_in_force:
            sentence = (
                f"The guard stopped {stop.label} of {hint} on {date(localtime(stop.stopped_at), 'j M')}: {stop.cause}"
            )
            undo_url = reverse("metrics-undo-stop", args=[stop.pk]) if user.has_perm("capabilities.change_hint") else ""
            yield Task(sentence, "Open it", _admin_url(hint), undo_url=undo_url)


_MISSING_MODEL = Task(
    "The model is missing or damaged, so only cues and fixed phrases are read, and hints are judged by words. "
    "The server keeps trying to load it, and its log gives the cause. To download it yourself:",
    command="hintsite download_model",
)


def _tasks_for_broken_rules(rules: Rules) -> Iterator[Task]:
    try:
        rules.clean_fields()
    except ValidationError as error:
        for field, causes in error.message_dict.items():
            yield _repair_task(rules, f"In the global rules, “{field.replace('_', ' ')}” has a fault.", causes[0])


def _tasks_for_broken_hints() -> Iterator[Task]:
    broken = live_catalogue.get().broken
    for hint in Hint.objects.filter(slug__in=broken):
        yield _repair_task(hint, f"The hint {hint} is off until it is repaired.", capfirst(broken[hint.slug]))
    for hint in live_catalogue.get().hints.values():
        if silent := ", ".join(hint.silent_languages):
            yield _repair_task(hint, f"The hint {hint} stays silent in {silent}.", "Distress cannot be judged there.")


def _tasks_for_broken_vocabulary(model: type[Cue | Category | CategoryKey]) -> Iterator[Task]:
    for row in model.objects.all():
        if getattr(row, "enabled", True) and (cause := _fault_of(row)):
            yield _repair_task(row, f"The {row._meta.verbose_name} “{row}” is off until it is repaired.", cause)


def _fault_of(row: VocabularyRow) -> str | None:
    """Why a cue, category or key cannot be used, or None if it can."""
    too_large = live_reader.get().broken.get(row.name) if isinstance(row, Cue) else None
    return next(iter(row.problems()), too_large)


def _tasks_for_broken_replies() -> Iterator[Task]:
    for row in VoiceLine.objects.filter(name__in=LINES):
        if cause := LINES[row.name].problem_with(row.text):
            yield _repair_task(row, f"The reply “{row}” has its standard text until it is repaired.", cause)


def _tasks_from_findings(found: list[Finding]) -> Iterator[Task]:
    for kind, action in (
        ("annoys", "See the figures"),
        ("lopsided", "See the split"),
        ("test_finished", "See the result"),
    ):
        yield from (Task(each.sentence, action, each.url) for each in found if each.kind == kind)
    # One change to the chat server mends them all.
    if unmeasured := [each.name for each in found if each.kind == "never_used"]:
        sentence = f"The chat server has never sent “used” for {', '.join(unmeasured)}, so adoption cannot be measured."
        yield Task(sentence, "See how to report it", f"{reverse('api-docs')}#/Hints/report_event")


def _repair_task(row: Model, sentence: str, cause: str) -> Task:
    return Task(f"{sentence} {Truncator(cause).chars(MAX_CAUSE_LENGTH)}", "Open it", _admin_url(row))


def _admin_url(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def _may_see(user: Any, model: type[Model]) -> bool:
    return any(user.has_perm(f"{model._meta.app_label}.{verb}_{model._meta.model_name}") for verb in ("view", "change"))
