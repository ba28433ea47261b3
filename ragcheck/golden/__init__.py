"""Reads golden datasets into cases."""
