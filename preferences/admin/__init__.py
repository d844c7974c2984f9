from preferences.admin import categories, cues, saved, voice

__all__ = ["categories", "cues", "saved", "voice"]
