"""What the pages of cues, categories and keys share."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from hintsite.core.admin.base import TunedByStaffAdmin
from hintsite.core.line_lists import lines
from preferences.models.vocabulary import VocabularyRow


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


def in_brief(entries: str) -> str:
    """The entries on one line, cut short for a list column."""
    return Truncator(" · ".join(lines(entries))).chars(45)
