from capabilities.models.cooldown import Cooldown
from capabilities.models.event import ADOPTION_WINDOW, OPT_OUT_WINDOW, HintEvent, Kind, Reason
from capabilities.models.hint import Hint
from capabilities.models.stop import Stop
from capabilities.models.wordings import wording_digest

__all__ = [
    "ADOPTION_WINDOW",
    "OPT_OUT_WINDOW",
    "Cooldown",
    "Hint",
    "HintEvent",
    "Kind",
    "Reason",
    "Stop",
    "wording_digest",
]
