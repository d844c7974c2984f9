from django.apps import AppConfig


class PreferencesConfig(AppConfig):
    name = "preferences"

    def load_defaults(self) -> None:
        from preferences.defaults import load_vocabulary, load_voice

        load_vocabulary()
        load_voice()
