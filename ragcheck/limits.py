"""Limits on input, each far above real use. `docs/configuration.md` lists them."""

MAX_FILE_BYTES = 512 * 1024 * 1024
MAX_CASES = 100_000
MAX_TEXT_CHARS = 1_000_000
"""One question, reference, answer or passage."""
MAX_NESTING = 64
MAX_REPLY_BYTES = 32 * 1024 * 1024
"""One reply of a pipeline."""
MAX_ALIASED_SIZE = 50_000_000
"""What the aliases of one YAML file may add to it, in characters."""
MAX_SHEET_CELLS = 20_000_000
"""From a sheet's first cell to its last, empty ones included."""
