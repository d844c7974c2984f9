"""Reading text in plain Python: no Django, no network."""
