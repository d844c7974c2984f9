from django.apps import AppConfig


class CapabilitiesConfig(AppConfig):
    name = "capabilities"
    verbose_name = "Capability hints"

    def load_defaults(self) -> None:
        from capabilities.transfer.hints import load_shipped_hints

        load_shipped_hints()
