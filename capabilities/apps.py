from django.apps import AppConfig


class CapabilitiesConfig(AppConfig):
    name = "capabilities"
    verbose_name = "Capability hints"

    def load_defaults(self) -> None:
        from capabilities.defaults import load_hints

        load_hints()
