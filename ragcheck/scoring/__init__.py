"""Turns outputs into trials: situations, reuse and batching. The one caller of a judge."""
