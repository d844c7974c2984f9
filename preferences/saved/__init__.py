"""Preferences that the user has confirmed: saving, conflicts and recall."""
