"""What is noticed, and where it is filed."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from hintsite.core.admin.base import TunedByStaffAdmin, TunedByStaffForm
from hintsite.core.line_lists import lines
from preferences.models import Category, CategoryKey, Cue
from preferences.models.vocabulary import VocabularyRow
from preferences.reading import PreferenceReader


class VocabularyAdmin(TunedByStaffAdmin):
    """Flags a row that was broken outside the admin, which the service is leaving out."""

    @admin.display(description="State")
    def state(self, row: VocabularyRow) -> str:
        if problems := row.problems():
            return format_html('<span class="lost">Off until repaired.</span> {}', problems[0])
        return "On" if getattr(row, "enabled", True) else "Off"

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if request.method == "GET" and (row := context["original"]):
            for problem in row.problems():
                messages.error(request, f"This {self.opts.verbose_name} is off until it is repaired. {problem}")
        return super().render_change_form(request, context, *args, **kwargs)


class CueForm(TunedByStaffForm[Cue]):
    def clean(self) -> None:
        """Patterns grow as they are widened to chat's spellings, so sound ones can still be too much."""
        super().clean()
        if self.errors or not self.cleaned_data["enabled"]:
            return
        cue = Cue(**self.cleaned_data)
        if not cue.problems() and (cause := PreferenceReader([cue.definition()], []).broken.get(cue.name)):
            self.add_error("patterns", f"These cannot be used: {cause}.")


@admin.register(Cue)
class CueAdmin(VocabularyAdmin):
    form = CueForm
    fields = ["name", "enabled", "patterns", "form", "polarity", "confidence"]
    list_display = ["name", "state", "polarity", "confidence", "phrases"]
    search_fields = ["name", "patterns"]

    @admin.display(description="Patterns")
    def phrases(self, cue: Cue) -> str:
        return _in_brief(cue.patterns)


@admin.register(Category)
class CategoryAdmin(VocabularyAdmin):
    """Keys have pages of their own: an inline would be left out of the history and of a revert."""

    list_display = ["slug", "state", "key_links"]
    search_fields = ["slug", "vocabulary", "keys__vocabulary"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return Category.objects.prefetch_related("keys")

    def get_readonly_fields(self, request: HttpRequest, obj: Category | None = None) -> list[str]:
        return ["key_links"] if obj else []

    @admin.display(description="Keys")
    def key_links(self, category: Category) -> str:
        keys = [(reverse("admin:preferences_categorykey_change", args=[key.pk]), key) for key in category.keys.all()]
        return format_html(
            '{} <a class="addlink" href="{}?category={}">Add a key</a>',
            format_html_join(", ", '<a href="{}">{}</a>', keys),
            reverse("admin:preferences_categorykey_add"),
            category.pk,
        )


@admin.register(CategoryKey)
class CategoryKeyAdmin(VocabularyAdmin):
    list_display = ["name", "state", "category", "single", "things"]
    search_fields = ["name", "category__slug", "vocabulary"]

    @admin.display(description="Vocabulary")
    def things(self, key: CategoryKey) -> str:
        return _in_brief(key.vocabulary)


def _in_brief(entries: str) -> str:
    return Truncator(" · ".join(lines(entries))).chars(45)
