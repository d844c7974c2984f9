from preferences.admin import saved, vocabulary

__all__ = ["saved", "vocabulary"]
