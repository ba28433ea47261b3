"""The `audit` engine: one request labels every sentence, and code computes the scores."""
