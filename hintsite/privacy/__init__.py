"""A user's data: handing it over, erasing it, and how long it is kept."""
