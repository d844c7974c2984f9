from hintsite.core.admin import keys, rules

__all__ = ["keys", "rules"]
