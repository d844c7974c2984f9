"""What the assistant says, each line with an example of how it reads."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.text import capfirst
from django.views.decorators.http import require_POST

from hintsite.core.admin.base import LinesField, TunedByStaffAdmin, TunedByStaffForm
from hintsite.core.line_lists import lines
from hintsite.language import packs
from preferences.conversation.answers import live_answers
from preferences.models import VoiceLine
from preferences.models.voice import LINES
from preferences.voice import CASUAL, STANDARD, Voice, live_voice

SETS = {"standard": STANDARD, "casual": CASUAL}


def example_values(voice: Voice) -> dict[str, object]:
    """A sample value for each placeholder, to show how a reply reads."""
    entries = [("aisle seats", "travel.airlines"), ("avoid peanuts (need: allergy)", "personal.food")]
    return {
        "preference": "aisle seats",
        "thing": "aisle seats",
        "phrase": voice.say("like_phrase", thing="aisle seats"),
        "saved": "window seats",
        "category": "travel.airlines",
        "subject": "seat",
        "confidence": "1.0",
        "basis": voice.say("explicit_basis", cue="always"),
        "cue": "always",
        "list": "\n".join(voice.say("list_entry", preference=text, category=slug) for text, slug in entries),
        "url": "https://hints.example.com/memory/7f3a…",
        "count": 2,
        "word": voice.label("forget").lower(),
        "cause": "This must not be empty.",
        "label": voice.label("yes"),
        "date": "9 Mar 2031",
        "day": 9,
        "month": 3,
        "year": 2031,
    }


class LanguageFilter(admin.SimpleListFilter):
    """Lists one language's replies, English unless another is chosen or there is a search."""

    title = parameter_name = "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(code, packs.name_of(code)) for code in packs.SPOKEN]

    def choices(self, changelist: Any) -> Iterator[Any]:
        _everything, english, *others = super().choices(changelist)
        return iter([{**english, "selected": english["selected"] or not (self.value() or changelist.query)}, *others])

    def queryset(self, request: HttpRequest, queryset: QuerySet[VoiceLine]) -> QuerySet[VoiceLine]:
        language = self.value() or (None if request.GET.get("q") else packs.ENGLISH)
        return queryset.filter(name__in=[name for name, line in LINES.items() if language in (None, line.language)])


class VoiceLineForm(TunedByStaffForm[VoiceLine]):
    text = LinesField(required=False, widget=forms.Textarea({"rows": 8}))

    def clean_text(self) -> str:
        """For a list of answer words, refuse any word that is unreadable or already means another answer."""
        text: str = self.cleaned_data["text"]
        if not (answer := LINES[self.instance.name].answer):
            return text
        if self.instance.name.endswith("_label") and len(lines(text)) > 1:
            raise forms.ValidationError("A label has one line.")
        live_answers.refresh()
        today = live_answers.get()
        for word in lines(text):
            if problem := today.problem_with(word, answer):
                raise forms.ValidationError(problem)
        return text


@admin.register(VoiceLine)
class VoiceLineAdmin(TunedByStaffAdmin):
    form = VoiceLineForm
    fields = ["text"]
    list_display = ["__str__", "when", "example"]
    list_filter = [LanguageFilter]
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["name", "text"]
    save_on_top = False
    change_list_template = "admin/preferences/voiceline/change_list.html"

    @admin.display(description="When")
    def when(self, row: VoiceLine) -> str:
        """When the assistant says this line."""
        return LINES[row.name].when

    @admin.display(description="How it reads")
    def example(self, row: VoiceLine) -> str:
        """The line with sample values filled in, or what is wrong with it."""
        line = LINES[row.name]
        if problem := line.problem_with(row.text):
            return format_html(
                '<span class="lost">The standard text is used until this is repaired.</span> {}', problem
            )
        values = example_values(live_voice.get().speaking(line.language))
        reads = ", ".join(lines(row.text)) if line.is_list else row.text.format(**values)
        return format_html('<div class="said">{}</div>', reads) if reads else "Nothing"

    def get_queryset(self, request: HttpRequest) -> QuerySet[VoiceLine]:
        return VoiceLine.objects.filter(name__in=LINES)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.select_view))
        return [path("select/", view, name="preferences_voiceline_select"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        live_voice.refresh()
        examples = {name: voice.say("question", **example_values(voice)) for name, voice in SETS.items()}
        context = {"title": "Replies", "sets": examples, "may_select": self.has_change_permission(request)}
        response: HttpResponse = super().changelist_view(request, context)
        return response

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        line = LINES[context["original"].name]
        values = example_values(live_voice.get().speaking(line.language))
        context |= {"line": line, "placeholders": {name: str(values[name]) for name in line.placeholders}}
        return super().render_change_form(request, context, *args, **kwargs)

    @transaction.atomic
    def select_view(self, request: HttpRequest) -> HttpResponse:
        """Switch every reply to the posted set, standard or casual.

        It holds for every language. The terms and the words for answers stay, since they have no casual form.
        """
        if not self.has_change_permission(request):
            raise PermissionDenied
        if (name := request.POST.get("set", "")) not in SETS:
            raise BadRequest("There is no such set of replies.")
        rows = self.get_queryset(request).select_for_update()
        changed = [row for row in rows if not LINES[row.name].is_list and row.text != SETS[name].texts[row.name]]
        for row in changed:
            row.text = SETS[name].texts[row.name]
            self.save_model(request, row, form=None, change=True)
            self.log_change(request, row, f"Selected the {name} replies.")
        messages.success(request, f"{capfirst(name)} replies are in use. {len(changed)} changed; each has its History.")
        return redirect("admin:preferences_voiceline_changelist")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
