from hintsite.core.models.access import ApiKey, Milestone
from hintsite.core.models.rules import Rules
from hintsite.core.models.users import ChatUser, UserKey

__all__ = ["ApiKey", "ChatUser", "Milestone", "Rules", "UserKey"]
