"""Starts a worker. The package gets a private name, so that no folder of ragcheck's is on `sys.path`."""

import sys

if __name__ == "__main__":
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]
    if sys.version_info < (3, 9):  # noqa: UP036
        sys.exit("ragcheck needs Python 3.9 or later to run a pipeline")

    import importlib
    import types

    package = types.ModuleType("_ragcheck_worker")
    package.__path__ = [__file__.rpartition("/")[0]]
    sys.modules[package.__name__] = package
    importlib.import_module("_ragcheck_worker.guard").fork_under_guard(lifeline=int(sys.argv.pop()))
    importlib.import_module("_ragcheck_worker.serve").serve()
