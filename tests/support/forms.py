import re

from django.forms import model_to_dict
from django.urls import reverse

from capabilities.models import Hint
from hintsite.core.models import Rules
from preferences.models import Category, CategoryKey, Cue


def address(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def submit(client, url, instance, **changes):
    """Post an admin form as a browser would: every field, but no box that is not ticked."""
    fields = model_to_dict(instance) | changes
    return client.post(url, {name: value for name, value in fields.items() if value is not None and value is not False})


def errors_of(response):
    return response.context["adminform"].form.errors


EDITS = [
    (Hint, "name", "theirs", "mine"),
    (Rules, "daily_cap", 7, 8),
    (Cue, "confidence", 0.75, 0.85),
    (Category, "vocabulary", "theirs", "mine"),
    (CategoryKey, "vocabulary", "theirs", "mine"),
]


def page_of(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def version_on(response):
    (version,) = re.findall(r'type="hidden" name="seen_version" value="(\d+)"', response.text)
    return version
