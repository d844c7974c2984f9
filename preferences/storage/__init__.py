"""Saved preferences: their history, recall, and the preferences.json file."""
