"""The one model client: retries, limits and cache."""
