from tests.support.judging import assess, server  # noqa: F401
