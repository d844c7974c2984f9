"""The mark on a database whose traffic `demo` made up."""

from datetime import date

from hintsite.core.models import Milestone

_MARK = "simulated:"


def mark_as_simulated(day: date) -> None:
    Milestone.objects.create(name=f"{_MARK}{day}")


def simulated_on() -> date | None:
    mark = Milestone.objects.filter(name__startswith=_MARK).last()
    return date.fromisoformat(mark.name.removeprefix(_MARK)) if mark else None
