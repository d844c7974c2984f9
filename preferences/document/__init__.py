"""A user's preferences.json."""
