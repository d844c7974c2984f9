from hintsite.core.models.erasure import Erasure, MergedId
from hintsite.core.models.install import Milestone, ShippedRow
from hintsite.core.models.keys import ApiKey
from hintsite.core.models.receipt import Receipt
from hintsite.core.models.rules import Rules
from hintsite.core.models.submission import Submission
from hintsite.core.models.users import ChatUser, UserKey

__all__ = [
    "ApiKey",
    "ChatUser",
    "Erasure",
    "MergedId",
    "Milestone",
    "Receipt",
    "Rules",
    "ShippedRow",
    "Submission",
    "UserKey",
]
