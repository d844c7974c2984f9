"""A chat window on the real engine. Each staff member has a user who exists only here."""
