from django.test import Client

from hintsite.core.models import ApiKey
from tests.support.chat import Chat


def chat_with(secret):
    return Chat(Client(headers={"Authorization": f"Bearer {secret}"}))


def chat_with_key(name="limited", **limits):
    return chat_with(ApiKey(name=name, **limits).issue())
