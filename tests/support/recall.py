"""Asking which saved preferences bear on a message."""


def recall(chat, message, **fields):
    return chat.send("post", "preferences/recall", message=message, **fields)


def values(chat, message, *recent_messages):
    return [found.value for found in recall(chat, message, recent_messages=recent_messages).results]
