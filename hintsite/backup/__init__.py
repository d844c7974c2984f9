"""Backing up and restoring everything that Hintsite stores, on either database."""
