"""Calls the pipeline that a case names, so that each framework is imported once."""

from pathlib import Path

from _ragcheck_worker.calling import adapt
from _ragcheck_worker.loading import load
from _ragcheck_worker.request import Request


def answer(question, target, history):
    return adapt(load(target, Path.cwd()))(Request(question, {}, history))
