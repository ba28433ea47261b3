"""The `ragas` engine: the ragas library, asking through our client."""
