"""Chat logs in the `role` and `content` form that LLM services use."""

from collections.abc import Iterator

from hintsite.files.text import FileError

Fields = dict[str, object]

_USER_ROLES = ("user", "human")
_OTHER_ROLES = ("assistant", "system", "developer", "tool", "function", "model", "ai", "bot")


def is_chat(fields: Fields) -> bool:
    """Whether a row is one line of such a log, or a whole conversation under `messages`."""
    return "message" not in fields and ("role" in fields or isinstance(fields.get("messages"), list))


def users_lines(fields: Fields, line: int) -> Iterator[Fields]:
    """What the user wrote, each as `message` beside the row's other fields. The assistant's lines are left out."""
    shared = dict(fields)
    if isinstance(entries := shared.pop("messages", None), list):
        shared.setdefault("user_id", f"conversation-{line}")
    for entry in entries if isinstance(entries, list) else [{}]:
        if not isinstance(entry, dict) or "role" not in (own := shared | entry):
            raise FileError("each of the messages must be an object with a role", line)
        if (role := str(own.pop("role")).strip().lower()) not in _USER_ROLES + _OTHER_ROLES:
            raise FileError(f"the role must be user, assistant, system or tool, not {role[:40]!r}", line)
        if role in _USER_ROLES and (text := _text_of(own.pop("content", ""), line)):
            yield {name: value for name, value in own.items() if name != "type"} | {"message": text}


def _text_of(content: object, line: int) -> str:
    """A list holds parts, of which images and tools' results have no `text`."""
    if isinstance(content, list):
        parts = (part.get("text") if isinstance(part, dict) else part for part in content)
        return "\n".join(part for part in parts if isinstance(part, str))
    if not isinstance(content, str | None):
        raise FileError("content must be text, or a list of parts", line)
    return content or ""
