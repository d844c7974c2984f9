"""What the page's edit form changes. It shows no category or note, so those must follow the value by themselves."""

from datetime import datetime, time, tzinfo
from typing import Any

from django.http import QueryDict
from django.utils.timezone import localtime
from rest_framework.fields import DateField

from hintsite.language.glossary import language_of_thing
from preferences.models import Content, Kind, Polarity, Preference
from preferences.proposals.confirm import fitting_key
from preferences.proposals.edit import Edits
from preferences.reading import need_named_by, read_end
from preferences.vocabulary import live_reader


def last_day(content: Content, zone: tzinfo | None) -> str:
    """Its end as a date field takes it, or "" if it has none."""
    return localtime(content.ends_at, zone).date().isoformat() if content.ends_at else ""


def changes_from(form: QueryDict, preference: Preference, now: datetime) -> dict[str, Any]:
    """The preference's new fields. `now` is in the user's zone. A bad field raises ValidationError."""
    typed: dict[str, Any] = {name: form[name] for name in ("value", "qualifier", "polarity") if name in form}
    if "last_day" in form and (day := form.get("last_day")) != last_day(preference, now.tzinfo):
        typed["expires_at"] = day and datetime.combine(DateField().run_validation(day), time.max, now.tzinfo)
    changes = Edits.parse(typed)
    when = changes.get("qualifier", preference.qualifier)
    if preference.ends_at and when != preference.qualifier and (end := read_end(when, now, preference.language)):
        changes |= {"qualifier": "", "ends_at": end}
    if changes.get("value", preference.value) != preference.value:
        changes["language"] = language_of_thing(changes["value"]) or preference.language
        changes |= _following_the_value(preference, Preference(**preference.content() | changes))
    return changes


def _following_the_value(before: Preference, edited: Preference) -> dict[str, str]:
    place = edited.kind != Kind.STYLE and live_reader.get().classify(edited.english)
    category, key = place or (edited.category, fitting_key(edited))
    fields = {"category": category, "key": key}
    avoided_a_diet = before.polarity == Polarity.AVOID and need_named_by(before.english)
    if edited.kind == Kind.NEED and not avoided_a_diet and (note := need_named_by(edited.english)):
        fields["polarity"] = Polarity.LIKE  # Whoever changes "meat" to "vegetarian" is one.
        if not (before.is_allergy and edited.english.endswith("free")):  # "Dairy-free" only rewords a milk allergy.
            fields["note"] = note
    return fields
