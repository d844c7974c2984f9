from django.apps import AppConfig


class TurnsConfig(AppConfig):
    name = "hintsite.turns"
