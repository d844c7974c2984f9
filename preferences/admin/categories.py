"""Where preferences are filed: categories and their keys."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from hintsite.core.line_lists import names
from preferences.admin.vocabulary import VocabularyAdmin, in_brief
from preferences.models import Category, CategoryKey, Move
from preferences.reading import comparison_key
from preferences.saved import moves

SECONDS_IN_REQUEST = 2  # The server's sweeper moves the rest.
MAX_WARNINGS = 5
ONE_DELETION = timedelta(seconds=2)  # A category's keys go a moment before it does.

Place = Category | CategoryKey


class PlaceAdmin(VocabularyAdmin):
    """Base for the admins of categories and keys. Renaming one moves the preferences that are filed under it."""

    def save_model(self, request: HttpRequest, obj: Place, form: Any, change: bool) -> None:
        with transaction.atomic():
            before = self.model.objects.select_for_update().filter(pk=obj.pk).first()
            old, new = _slug_and_key(before or obj), _slug_and_key(obj)
            super().save_model(request, obj, form, change)
            if old != new:
                Move.objects.create(category=old[0], key=old[1], new_category=new[0], new_key=new[1])
            transaction.on_commit(lambda: _carry_out_moves(request, is_renamed=old != new))
        was_elsewhere = isinstance(obj, CategoryKey) and old[0] != new[0]
        known = set(names(before.vocabulary)) if before and not was_elsewhere else set()
        _warn_of_shared_words(request, [word for word in names(obj.vocabulary) if word not in known], new[0])


def _slug_and_key(place: Place) -> tuple[str, str]:
    return (place.slug, "") if isinstance(place, Category) else (place.category.slug, place.name)


def _carry_out_moves(request: HttpRequest, *, is_renamed: bool) -> None:
    """Move preferences to their new names for a few seconds, and tell staff whether that finished."""
    try:
        is_done = moves.carry_out(seconds=SECONDS_IN_REQUEST)
    except (OperationalError, InterfaceError):  # The save itself is committed.
        is_done = False
    if is_renamed:
        state = "have followed" if is_done else "are following in the background"
        messages.info(request, f"Saved preferences, their history and open proposals {state}.")


def _warn_of_shared_words(request: HttpRequest, words: list[str], category: str) -> None:
    """Warn staff of any of these words that another category's vocabulary also has."""
    holders: dict[str, list[str]] = defaultdict(list)
    for other in Category.objects.exclude(slug=category).prefetch_related("keys"):
        places: list[Place] = [other, *other.keys.all()]
        for place in places:
            for word in dict.fromkeys(map(comparison_key, names(place.vocabulary))):
                holders[word].append(" → ".join(filter(None, _slug_and_key(place))))
    shared = [
        f"“{word}” is also under {' and '.join(holders[comparison_key(word)])}"
        for word in words
        if holders[comparison_key(word)]
    ]
    if shared:
        more = f"; and {len(shared) - MAX_WARNINGS} more" if len(shared) > MAX_WARNINGS else ""
        listed = "; ".join(shared[:MAX_WARNINGS])
        messages.warning(request, f"{listed}{more}. A statement with such a word may be filed in either place.")


@admin.register(Category)
class CategoryAdmin(PlaceAdmin):
    """The admin of categories. Keys have their own, since history and revert would leave an inline out."""

    list_display = ["slug", "state", "key_links"]
    search_fields = ["slug", "vocabulary", "keys__vocabulary"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return Category.objects.prefetch_related("keys")

    def get_readonly_fields(self, request: HttpRequest, obj: Category | None = None) -> list[str]:
        return ["key_links"] if obj else []

    def save_model(self, request: HttpRequest, obj: Place, form: Any, change: bool) -> None:
        """Save the category. If it is being restored, restore the keys that were deleted with it."""
        deletion = self.deletions().filter(id=obj.pk).first()
        super().save_model(request, obj, form, change)
        if deletion:
            keys = CategoryKeyAdmin(CategoryKey, self.admin_site).deletions()
            for key in keys.filter(category_id=obj.pk, history_date__gte=deletion.history_date - ONE_DELETION):
                key.instance.save()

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
class CategoryKeyAdmin(PlaceAdmin):
    list_display = ["name", "state", "category", "single", "things"]
    search_fields = ["name", "category__slug", "vocabulary"]

    @admin.display(description="Vocabulary")
    def things(self, key: CategoryKey) -> str:
        """The start of the key's vocabulary, for the list."""
        return in_brief(key.vocabulary)
