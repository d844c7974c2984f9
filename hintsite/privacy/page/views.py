"""The page itself. Its link is its only key, so it sets no cookie, and a GET changes nothing."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation.trans_real import parse_accept_lang_header
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from hintsite.core.api import audit
from hintsite.core.db import outage
from hintsite.core.db.long_jobs import consistent_read
from hintsite.core.policy import live_policy
from hintsite.language import packs
from hintsite.language.languages import code_in
from hintsite.privacy.erasure import erase
from hintsite.privacy.page.actions import ACTIONS, Problem, act, seal_of
from hintsite.privacy.page.edit_form import last_day
from hintsite.privacy.user_data import as_download, user_data
from preferences.memory import Memory
from preferences.models import Content, Conversation, Kind, MemoryLink, Proposal
from preferences.proposals.preview import Preview
from preferences.voice import Voice, live_voice

TASTES_A_PAGE, PROPOSALS_SHOWN = 100, 30

_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'"
    ),
}


def _private(view: Callable[[HttpRequest, str], HttpResponse]) -> Callable[..., HttpResponse]:
    """Keep the link out of caches, referrers and search engines. Another site cannot post, as it lacks the link."""

    @csrf_exempt
    @never_cache
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponse:
        try:
            response = view(request, token)
        except DatabaseError:
            response = _notice(request, "busy", _language_of(request), status=503)
        for name, value in _HEADERS.items():
            response[name] = value
        return response

    return guarded


@_private
def memory_page(request: HttpRequest, token: str) -> HttpResponse:
    with outage.guard():
        link = MemoryLink.find(token.rstrip("/"), timezone.now())
    if not link:
        return _notice(request, "expired", _language_of(request), status=404)
    language = link.language or _language_of(request)
    voice = live_voice.get().speaking(language, link.zone)
    match request.POST.get("action"):
        case "download":
            download = as_download(user_data(link.user.key))
            audit.log_from_page("export")
            headers = {"Content-Disposition": 'attachment; filename="memory.json"'}
            return HttpResponse(download, "application/json", headers=headers)
        case "erase":
            erase(link.user.key)
            audit.log_from_page("erasure")
            return _notice(request, "erased", language)
        case action if action in ACTIONS:
            try:
                done = act(action, link, request.POST)
            except Problem as problem:
                return _page(request, link, voice, problem)
            return HttpResponseRedirect(f"?done={done}&page={_page_number(request)}", status=303)
    return _page(request, link, voice)


def _page(request: HttpRequest, link: MemoryLink, voice: Voice, problem: Problem | None = None) -> HttpResponse:
    with outage.guard(), consistent_read():
        memory = Memory(link.user, timezone.now(), live_policy.get().rules)
        saved, pending = memory.saved, sorted(memory.pending, key=lambda one: one.kind != Kind.NEED)
        questions_off = Conversation.objects.filter(user=link.user, questions_off=True).exists()
    texts = _texts(voice.language)
    by_kind = {kind: [one for one in saved if one.kind == kind] for kind in (Kind.NEED, Kind.STYLE, Kind.TASTE)}
    tastes = Paginator(by_kind[Kind.TASTE], TASTES_A_PAGE).get_page(_page_number(request))
    waiting = [_proposal(Preview.of(one, saved, voice), texts) for one in pending[:PROPOSALS_SHOWN]]
    context = {
        "language": voice.language,
        "t": texts,
        "labels": {option: voice.label(option) for option in ("yes", "no", "edit", "replace", "keep_both", "forget")},
        "done": texts["done"].get(request.GET.get("done", "")) if not problem else None,
        "problem": problem and texts["problem"][problem.cause],
        "retry": problem and problem.conflicts and request.POST.dict(),
        "conflicts": [_entry(one, voice, texts) for one in problem.conflicts] if problem else [],
        "waiting": waiting,
        "plain_yeses": [one["seal"] for one in waiting if not one["conflicts"]],
        "more_waiting": len(pending) - len(waiting),
        "groups": [
            (texts["heading"][kind], [_entry(one, voice, texts) for one in rows])
            for kind, rows in (by_kind | {Kind.TASTE: list(tastes)}).items()
            if rows
        ],
        "tastes": tastes,
        "switches": [("tips", texts["tips"], not link.user.opted_out), ("questions", texts["asks"], not questions_off)],
    }
    return render(request, "memory/page.html", context, status=400 if problem else 200)


def _entry(content: Content, voice: Voice, texts: dict[str, Any]) -> dict[str, Any]:
    """A preference in plain words: no category, key or confidence."""
    wording = voice.wording
    is_plain = content.polarity == "like" and content.kind != Kind.TASTE  # Nobody likes being diabetic.
    note = wording.term(content.note) if content.kind != Kind.STYLE else ""
    details = [texts["polarity"][content.polarity] if not is_plain else "", note, content.describe_end(wording)]
    return {
        "row": content,
        "details": " · ".join(filter(None, details)),
        "last_day": last_day(content, voice.time_zone),
    }


def _proposal(preview: Preview, texts: dict[str, Any]) -> dict[str, Any]:
    proposal: Proposal = preview.proposal
    return _entry(proposal, preview.voice, texts) | {
        "seal": seal_of(preview),
        "conflicts": [_entry(one, preview.voice, texts) for one in preview.conflicts],
        "options": [(option, preview.voice.label(option)) for option in preview.options if option != "edit"],
    }


def _notice(request: HttpRequest, name: str, language: str, status: int = 200) -> HttpResponse:
    texts = _texts(language)
    context = {"language": language, "t": texts, "notice": texts["notice"][name]}
    return render(request, "memory/notice.html", context, status=status)


def _texts(language: str) -> dict[str, Any]:
    return packs.read(language, "page")


def _language_of(request: HttpRequest) -> str:
    """The browser's first language that we speak."""
    wanted = (code_in(tag) for tag, _ in parse_accept_lang_header(request.headers.get("Accept-Language", "")))
    return next((code for code in wanted if code in packs.SPOKEN), None) or packs.ENGLISH


def _page_number(request: HttpRequest) -> int:
    number = request.GET.get("page", "")
    return int(number) if number.isdecimal() and len(number) < 6 else 1
