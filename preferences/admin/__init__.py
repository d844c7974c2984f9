from preferences.admin import categories, cues, saved

__all__ = ["categories", "cues", "saved"]
