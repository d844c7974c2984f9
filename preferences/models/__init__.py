from preferences.models.content import Content, Kind, Polarity
from preferences.models.conversation import Conversation, Question, Stage
from preferences.models.link import MemoryLink
from preferences.models.move import Move
from preferences.models.preference import KeptFields, Preference, PreferenceChange
from preferences.models.proposal import Proposal, Status
from preferences.models.vocabulary import Category, CategoryKey, Cue
from preferences.models.voice import VoiceLine

__all__ = [
    "Category",
    "CategoryKey",
    "Content",
    "Conversation",
    "Cue",
    "KeptFields",
    "Kind",
    "MemoryLink",
    "Move",
    "Polarity",
    "Preference",
    "PreferenceChange",
    "Proposal",
    "Question",
    "Stage",
    "Status",
    "VoiceLine",
]
