"""The test bench: why a message does or does not get a hint, and teaching by example."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from capabilities.admin.hints import HintAdmin
from capabilities.engine import decide
from capabilities.engine.match import Catalogue
from capabilities.engine.trial import NEW_USER, hint_shown, unpaused_policy, verdicts, verdicts_today
from capabilities.models import Hint, Reason
from hintsite.core.line_lists import lines
from hintsite.core.message import MAX_MESSAGE_LENGTH, Message
from hintsite.core.policy import live_policy
from hintsite.language.packs import name_of
from hintsite.language.text import Text
from hintsite.language.topics import TopicMatch
from hintsite.staff.audiences import attributes_named, why_left_out
from preferences.proposals.propose import stated_in

UNMATCHED_LISTED = 8


class BenchForm(forms.Form):
    message = forms.CharField(max_length=MAX_MESSAGE_LENGTH, widget=forms.Textarea({"rows": 2, "autofocus": True}))
    should = forms.ModelChoiceField(Hint.objects.all(), to_field_name="slug", required=False)
    should_not = forms.ModelChoiceField(Hint.objects.all(), to_field_name="slug", required=False)


@dataclass(frozen=True)
class BenchRow:
    hint: Hint
    score: float | None
    reason: Reason = Reason.NO_MATCH
    match: TopicMatch | None = None
    left_out: str = ""  # Why a user with these attributes would not get it.


@staff_member_required
@permission_required("capabilities.change_hint", raise_exception=True)
def bench(request: HttpRequest) -> HttpResponse:
    """The test bench's page: judge a message, and add it to a hint's examples if asked.

    The message travels by POST and is never redirected, so that it stays out of URLs and logs.
    """
    form = BenchForm(request.POST or None)
    attributes = [
        (name, values, request.POST.get(f"attribute:{name}", "").strip())
        for name, values in attributes_named(Catalogue.with_changes([]).hints.values())
    ]
    context = admin.site.each_context(request) | {"title": "Test bench", "form": form, "attributes": attributes}
    if form.is_valid():
        text = Text.of(form.cleaned_data["message"])
        if hint := form.cleaned_data["should"] or form.cleaned_data["should_not"]:
            _teach(request, hint, text, wanted=hint == form.cleaned_data["should"])
        sent = {name: value for name, _, value in attributes if value}
        context |= _findings(Message(user=NEW_USER, text=text, attributes=sent, policy=unpaused_policy()))
    return render(request, "bench.html", context)


def _findings(message: Message) -> dict[str, Any]:
    """The template context that says what each hint, and the preference reader, make of the message."""
    catalogue = Catalogue.with_changes([])
    matched, score = verdicts(message, catalogue), catalogue.matcher.score
    today = verdicts_today(message, catalogue)
    rows = [
        BenchRow(
            found.hint,
            found.match.score,
            matched[slug][1],
            found.match,
            why_left_out(found.hint, reason, message.attributes),
        )
        for slug, (found, reason) in today.items()
    ]
    others = [
        BenchRow(hint, score(slug, message.text)) for slug, hint in catalogue.hints.items() if slug not in matched
    ]
    others.sort(key=lambda row: -(row.score or 0))
    shown = next((row for row in rows if row.reason == Reason.SHOWN), None)
    return {
        "tried": decide.with_candidates(message, [found for found, _ in matched.values()]),
        "language": message.language and name_of(message.language),
        "shown": shown,
        "translation": shown and shown.hint.translation(message.language),
        "reason_today": shown and today[shown.hint.slug][1],
        "shown_today": hint_shown(today),
        "paused": live_policy.get().rules.paused,
        "reason": decide.overall_reason(message, [row.reason for row in rows]),
        "rows": (listed := rows + others[:UNMATCHED_LISTED]),
        "unlisted": Hint.objects.exclude(pk__in=[row.hint.pk for row in listed]).only("slug", "name"),
        "statements": stated_in(message).statements,
    }


def _teach(request: HttpRequest, chosen: Hint, text: Text, *, wanted: bool) -> None:
    """Save the message as an example or a counter-example of the hint, and tell staff how that went."""
    try:
        with transaction.atomic():
            hint = Hint.objects.select_for_update().get(pk=chosen.pk)
            hint.teach(text.written, wanted=wanted)
            hint.full_clean()
            hint_admin = HintAdmin(Hint, admin.site)
            hint_admin.save_model(request, hint, form=None, change=True)
            hint_admin.log_change(request, hint, "Added an example in the test bench.")
    except ValidationError as error:
        messages.error(request, f"Not added to {chosen}. {error.messages[0]}")
        return
    count = len(lines(hint.examples if wanted else hint.counter_examples))
    messages.success(request, f"Added to the messages that should {'' if wanted else 'not '}get {hint}: {count} now.")
    if wanted and not any(match.on_topic for match in Catalogue([hint]).matcher.match(text)):
        messages.warning(
            request, "It still gets no hint. Add a keyword or a translation, remove an exclusion, or allow paraphrases."
        )
