"""The category and key that a thing belongs under."""
