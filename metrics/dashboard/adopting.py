"""The click that makes a winning wording the hint's text."""

from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from capabilities.models import Hint, wording_digest


@require_POST
@staff_member_required
@permission_required(["capabilities.view_metrics", "capabilities.change_hint"], raise_exception=True)
@transaction.atomic
def adopt(request: HttpRequest, hint_id: int) -> HttpResponse:
    """The form names the wordings that the page showed, so nothing that staff have not seen is taken or lost."""
    variant, lineup, wording = (request.POST.get(name, "") for name in ("variant", "lineup", "wording"))
    hint = Hint.objects.select_for_update().filter(pk=hint_id).first()
    if hint and hint.is_testing and hint.lineup == lineup and variant in hint.wordings:
        hint.adopt(variant)
        outcome = f"Adopted wording “{variant}”, and ended the test."
        hint._history_user, hint._change_reason = request.user, outcome  # type: ignore[attr-defined]
        hint.save()
        admin.site.get_model_admin(Hint).log_change(request, hint, outcome)
    # The second click of a double click finds its work done, and says the same.
    if hint and not hint.variants and wording_digest(hint.text) == wording:
        _say_once(request, f"The test has ended, and the text of {hint} is now “{hint.text}”.")
    else:
        cause = f"the wordings of {hint} were edited" if hint else "that hint was deleted"
        messages.warning(request, f"Nothing was changed: {cause} after you opened the page.")
    return redirect(reverse("metrics", query=request.GET or None))


def _say_once(request: HttpRequest, success: str) -> None:
    """The first click's message may still be waiting to be shown."""
    for earlier in list(messages.get_messages(request)):
        if earlier.message != success:
            messages.add_message(request, earlier.level, earlier.message)
    messages.success(request, success)
