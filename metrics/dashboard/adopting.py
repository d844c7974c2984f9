"""The clicks that act on advice: adopting a wording, and undoing the guard's stop."""

from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from capabilities.models import Hint, Stop, wording_digest
from metrics import guard


@staff_member_required
@permission_required(["capabilities.view_metrics", "capabilities.change_hint"], raise_exception=True)
@transaction.atomic
def adopt(request: HttpRequest, hint_id: int) -> HttpResponse:
    """Make the posted wording the hint's text and end its test, unless the wordings have changed since.

    The form names the wordings that the page showed, so nothing that staff have not seen is taken or lost.
    """
    if request.method != "POST":
        return _back_after_login(request, reverse("metrics", query=request.GET or None))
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


@staff_member_required
@permission_required("capabilities.change_hint", raise_exception=True)
def undo_stop(request: HttpRequest, stop_id: int) -> HttpResponse:
    """Show a text that the guard stopped again, for good."""
    if request.method != "POST":
        return _back_after_login(request, "/")
    if stop := Stop.objects.filter(pk=stop_id, hint__in=Hint.objects.all()).first():
        guard.undo(stop, request.user, timezone.now())
        _say_once(request, f"{stop.hint} shows {stop.label} again, and the guard will leave it alone.")
    else:
        messages.warning(request, "Nothing was changed: that hint was deleted after you opened the page.")
    return redirect("/")


def _back_after_login(request: HttpRequest, page: str) -> HttpResponse:
    """A click after the session has ended leads through the login, and arrives without its form."""
    messages.warning(request, "Nothing was changed, as you had to log in first. Press the button again.")
    return redirect(page)


def _say_once(request: HttpRequest, success: str) -> None:
    """Add a success message, dropping any copy of it that a double click left waiting."""
    for earlier in list(messages.get_messages(request)):
        if earlier.message != success:
            messages.add_message(request, earlier.level, earlier.message)
    messages.success(request, success)
