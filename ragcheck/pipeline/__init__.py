"""Asks the user's system a question."""
