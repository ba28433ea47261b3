"""Turns outputs into trials: situations and reuse. The one caller of a judge."""
