"""Sentences, numbers, citations, scripts and refusals."""
