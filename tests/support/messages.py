"""Messages that get each shipped hint, and a chat that uses most features."""

TRIP = "planning a vacation to italy"
BILL = "can we split the bill for dinner"
CALENDAR = "am i busy tomorrow?"
GMAIL = "any unread messages in my inbox?"
CONVERSATION = [
    "planning a vacation to italy",
    "I love sushi. I prefer Hyatt.",
    "edit",
    "ramen",
    "yes",
    "no",
    "what do you know about me",
    "forget my food preferences",
    "yes",
    "stop asking",
    "no more tips",
]
MESSAGE_ROUTES = ["hints/check", "turns", "preferences/detect"]
