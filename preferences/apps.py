from django.apps import AppConfig


class PreferencesConfig(AppConfig):
    name = "preferences"

    def load_defaults(self) -> None:
        from preferences.vocabulary import load_shipped_vocabulary

        load_shipped_vocabulary()
