"""Cues: wordings such as "I always", which give a statement its confidence and can also be read without the model."""
