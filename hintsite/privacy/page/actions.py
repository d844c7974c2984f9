"""What the page's buttons do. Each acts only on what the page showed."""

from collections.abc import Callable, Sequence

from django.http import QueryDict
from django.utils import timezone
from rest_framework.exceptions import ValidationError

from capabilities.engine.react import ReportedEvent, record_report
from capabilities.models import Kind as EventKind
from hintsite.core.db.locking import locked_user_if_known
from hintsite.core.refusals import TooLarge, WrongState
from hintsite.privacy.page.edit_form import changes_from
from preferences.conversation.asking import digest_of_shown
from preferences.memory import Memory, memory_of
from preferences.models import Conversation, MemoryLink, Preference
from preferences.proposals import confirm
from preferences.proposals.preview import Preview
from preferences.saved import save
from preferences.saved.save import Resolution

_RESOLUTIONS = {resolution.value: resolution for resolution in Resolution}


class Problem(Exception):
    """Why nothing was changed. `cause` names a text of the page."""

    def __init__(self, cause: str, conflicts: Sequence[Preference] = ()) -> None:
        self.cause, self.conflicts = cause, conflicts


def seal_of(preview: Preview) -> str:
    """Names a proposal as it is shown, with its conflicts. It no longer fits once either has changed."""
    return f"{preview.proposal.uuid}:{digest_of_shown(preview.proposal, preview.conflicts)}"


def act(action: str, link: MemoryLink, form: QueryDict) -> str:
    """Carry out an action, all or nothing. Returns the name of the text that says so."""
    with locked_user_if_known(link.user.key) as user:
        if user != link.user:  # Erased or merged meanwhile.
            raise Problem("gone")
        try:
            with memory_of(user, timezone.now()) as memory:
                return ACTIONS[action](memory, form, link)
        except TooLarge:
            raise Problem("full") from None


def _edit(memory: Memory, form: QueryDict, link: MemoryLink) -> str:
    preference = _saved(memory, form)
    try:
        changes = changes_from(form, preference, timezone.localtime(memory.now, link.zone))
    except ValidationError:
        raise Problem("unusable") from None
    try:
        save.edit(preference, changes, memory.now, _RESOLUTIONS.get(form.get("resolution", "")))
    except WrongState as refusal:
        ids = {one["id"] for one in refusal.extra["conflicts"]}
        rivals = [one for one in memory.saved if str(one.uuid) in ids]
        raise (Problem("conflict", rivals) if refusal.field == "resolution" else Problem("twice")) from None
    return "saved"


def _delete(memory: Memory, form: QueryDict, _: MemoryLink) -> str:
    save.forget_later(memory, [_saved(memory, form)])
    return "forgotten"


def _saved(memory: Memory, form: QueryDict) -> Preference:
    if found := next((one for one in memory.saved if str(one.uuid) == form.get("id")), None):
        return found
    raise Problem("gone")


def _answer(memory: Memory, form: QueryDict, _: MemoryLink) -> str:
    """Answer one waiting proposal, or say yes to several. One of those that a yes before it has changed stays."""
    pending, answer, answered = {str(one.uuid): one for one in memory.pending}, form.get("answer"), 0
    for seal in form.getlist("seal"):
        proposal = pending.pop(seal.partition(":")[0], None)
        if proposal and seal_of(preview := Preview.of(proposal, memory.saved)) == seal and answer in preview.options:
            if answer == "no":
                confirm.decline(memory, proposal)
            elif answer != "edit":
                confirm.confirm(memory, proposal, _RESOLUTIONS.get(answer))
            answered += 1
    if not answered:
        raise Problem("gone")
    return "declined" if answer == "no" else "saved"


def _tips(memory: Memory, form: QueryDict, _: MemoryLink) -> str:
    if memory.user.opted_out != (is_off := form.get("to") == "off"):
        kind = EventKind.OPTED_OUT if is_off else EventKind.OPTED_IN
        record_report(memory.user, ReportedEvent(kind=kind, at=memory.now))
    return "saved"


def _questions(memory: Memory, form: QueryDict, _: MemoryLink) -> str:
    changes = {"questions_off": True, "waiting_need_ids": None} if form.get("to") == "off" else {"questions_off": False}
    Conversation.objects.update_or_create(user=memory.user, defaults=changes)
    return "saved"


ACTIONS: dict[str, Callable[[Memory, QueryDict, MemoryLink], str]] = {
    "edit": _edit,
    "delete": _delete,
    "answer": _answer,
    "tips": _tips,
    "questions": _questions,
}
