"""The error that users see."""


class RagcheckError(Exception):
    """Something that the user can mend. The message says what is wrong, where, and what to do."""
