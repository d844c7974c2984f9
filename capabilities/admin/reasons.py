"""Each reason for silence, as staff would explain it to someone who asks why a user saw no hint."""

from capabilities.models import Reason

EXPLANATIONS: dict[str, str] = {
    Reason.PRIVATE: "The chat was private.",
    Reason.PAUSED: "Staff had paused all hints in the global rules.",
    Reason.GROUP_CHAT: "Hints are never shown in a group.",
    Reason.SENSITIVE: "The message showed distress, had a crisis phrase or came with a sensitive intent.",
    Reason.NO_MATCH: "The message was about no hint.",
    Reason.NO_HINT_TEXT: "The hint had no text to show, or the guard had stopped it.",
    Reason.OFF_TOPIC: "The message had the hint's words, but meant something else or is in a language that it lacks.",
    Reason.NOT_IN_AUDIENCE: "The message's attributes, such as plan or locale, were not those that the hint is for.",
    Reason.NOT_ROLLED_OUT: "The hint goes to a share of users, and they are outside it until it is raised enough.",
    Reason.SERVICE_CONNECTED: "They had already connected the service that the hint suggests.",
    Reason.MINIAPP_ACTIVE: "They were using that very miniapp.",
    Reason.OPTED_OUT: "They turned all hints off.",
    Reason.MUTED: "They dismissed this hint, or complained about it.",
    Reason.ALREADY_USED: "The chat server reported that they have used the feature.",
    Reason.QUIET_PERIOD: "Hints and questions wait for a while after a sensitive message.",
    Reason.COOLDOWN: "Too few days have passed since this hint's last turn.",
    Reason.LIFETIME_CAP: "This hint has had as many turns as the global rules allow for one user.",
    Reason.DAILY_CAP: "They have seen as many hints in 24 hours as the global rules allow.",
    Reason.TOO_SOON: "The global rules set a least time between any two hints, and they have just seen one.",
    Reason.PREFERENCE_ASKED: "That turn asked or answered a question about a preference, which goes first.",
    Reason.OUTRANKED: "A message gets one hint at most, and another had priority.",
    Reason.HOLDOUT: "They are among the users who never see this hint, so that its lift can be measured.",
}
