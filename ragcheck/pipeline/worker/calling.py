"""Calls the user's function or object in the way that it expects."""

from __future__ import annotations

import importlib
import inspect
import re
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .faults import Fault
from .request import Request

Caller = Callable[[Request], Any]

_METHODS = ("invoke", "query", "run", "ainvoke", "aquery", "arun")
_QUESTION_KEYS = ("question", "input", "query", "user_input", "user_query", "user_question")
_WANTS_DICT = re.compile(r"(must be a|Expected) (dict|mapping)|string indices|'str' object has no attribute")


def adapt(target: Any) -> Caller:
    if hasattr(target, "get_input_schema") and hasattr(target, "invoke"):
        return _langchain(target)
    if hasattr(target, "add_component") and hasattr(target, "inputs"):
        return _haystack(target)
    methods = (getattr(target, name, None) for name in _METHODS)
    function = next(filter(callable, methods), target)
    if not callable(function):
        raise Fault(
            f"it is a {type(target).__name__}, not a function or an object with `invoke`, `query` or `run`"
        )
    return _function(function)


def _function(function: Callable[..., Any]) -> Caller:
    """The question goes first, or to a parameter of its name. The rest goes to whatever asks for it."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return lambda request: function(request.question)
    parameters = list(signature.parameters.values())
    if not parameters:
        raise Fault("it takes no argument, and must take the question")
    named = [p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
    takes_any = parameters[-1].kind is inspect.Parameter.VAR_KEYWORD
    first = parameters[0]
    by_name = first.name == "messages" or "question" in named[1:] or first.kind >= first.KEYWORD_ONLY

    def call(request: Request) -> Any:
        names = request.names
        keywords = {name: names[name] for name in named if name in names}
        if takes_any:
            spare = {} if "inputs" in named else dict(request.inputs)
            if request.history and not keywords.keys() & {"history", "chat_history", "messages"}:
                spare["history"] = request.history
            keywords = spare | keywords
        if by_name:
            return function(
                **{first.name if first.name in named else "question": request.question} | keywords
            )
        keywords.pop(first.name, None)
        return function(request.question, **keywords)

    return call


def _langchain(runnable: Any) -> Caller:
    keys = _input_keys(runnable)
    question_key = next((key for key in _QUESTION_KEYS if key in keys), None)
    to_messages = importlib.import_module("langchain_core.messages").convert_to_messages

    def as_dict(request: Request) -> dict[str, Any]:
        history = to_messages(request.history)
        known = {"chat_history": history, "history": history, "messages": to_messages(request.messages)}
        values = {key: known[key] for key in known if key in keys}
        if not hasattr(runnable, "input_keys") and not hasattr(runnable, "channels"):
            # A chain's schema often leaves out keys that its later steps read.
            values["chat_history"] = history
        unfilled = [key for key in keys if key not in values and key not in request.inputs]
        if question_key or "messages" not in values:
            asking = [question_key] if question_key else unfilled[:1] or _QUESTION_KEYS[:3]
            values |= dict.fromkeys(asking, request.question)
        return request.inputs | values

    def invoke(value: Any) -> Any:
        # A fresh id, so that a checkpointer carries nothing over from another case.
        config = {"configurable": dict.fromkeys(("thread_id", "session_id"), uuid.uuid4().hex)}
        try:
            return runnable.invoke(value, config)
        except TypeError as error:
            if "synchronous" not in str(error):
                raise
        return runnable.ainvoke(value, config)

    def call(request: Request) -> Any:
        if not keys and not hasattr(runnable, "channels"):
            try:
                return invoke(request.question)
            except (TypeError, ValueError, AttributeError) as error:
                if not _WANTS_DICT.search(str(error)):
                    raise
        return invoke(as_dict(request))

    return call


def _input_keys(runnable: Any) -> list[str]:
    """Empty for a runnable that takes text, or that cannot tell."""
    if hasattr(runnable, "input_keys"):
        return list(runnable.input_keys)
    with suppress(Exception):
        # `root` stands for the whole input.
        return [
            key for key in runnable.get_input_jsonschema().get("properties", ()) if key.strip("_") != "root"
        ]
    return [name for name in getattr(runnable, "channels", ()) if not name.startswith(("__", "branch:"))]


def _haystack(pipeline: Any) -> Caller:
    sockets = pipeline.inputs()
    components = {name for name, _ in pipeline.walk()}

    def call(request: Request) -> Any:
        values = dict.fromkeys((*_QUESTION_KEYS, "text"), request.question) | request.inputs
        if any("messages" in inputs for inputs in sockets.values()):
            message = importlib.import_module("haystack.dataclasses").ChatMessage
            values["messages"] = list(map(message.from_openai_dict_format, request.messages))
        data = {
            name: {key: values[key] for key in inputs if key in values} for name, inputs in sockets.items()
        }
        return pipeline.run(data, include_outputs_from=components)

    return call
