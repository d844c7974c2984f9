"""Importing and exporting hints and cooldowns."""
