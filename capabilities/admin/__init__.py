from capabilities.admin import hints, records

__all__ = ["hints", "records"]
