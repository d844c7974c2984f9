"""Asking and answering in words, for a chat that has only text."""
