"""Rules in code."""
