"""What the admin site puts around each of its views."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from hintsite.core.models import Submission

View = Callable[..., HttpResponse]


def saves_once(view: View) -> View:
    """Wrap a view so that a form with a `form_token` is saved only once, however often it is sent.

    A response that names a Location has saved; any other shows the form again.
    """

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "form_token" not in request.POST:
            return view(request, *args, **kwargs)
        with transaction.atomic():
            # The second of two simultaneous requests waits here for the first to commit.
            submission, is_new = Submission.objects.get_or_create(digest=_digest(request))
            if not is_new:
                messages.info(request, "This form was sent twice, and saved once.")
                return redirect(submission.location)
            response = view(request, *args, **kwargs)
            if location := response.get("Location"):
                _remember(submission, location)
            else:
                submission.delete()
            return response

    return guarded


def _digest(request: HttpRequest) -> str:
    """A keyed hash of the request's path and posted fields.

    Covers the fields, since a page that Back brings up again may be edited and saved anew.
    """
    sent = repr((request.path, sorted(request.POST.lists())))
    return salted_hmac("hintsite.submission", sent, algorithm="sha256").hexdigest()


def _remember(submission: Submission, location: str) -> None:
    """Store where the submission led, and delete the expired ones."""
    submission.location = location
    submission.save()
    # No form outlives its session.
    Submission.objects.filter(created_at__lt=timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)).delete()


def refuses_malformed_ids(view: View) -> View:
    """Wrap a view to answer 404 for an id that no row could have. Django itself explains one that is merely gone."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        model_admin = getattr(request.resolver_match and request.resolver_match.func, "model_admin", None)
        if model_admin and "object_id" in kwargs:
            try:
                model_admin.opts.pk.to_python(unquote(kwargs["object_id"]))
            except ValidationError:
                raise Http404 from None
        return view(request, *args, **kwargs)

    return guarded
