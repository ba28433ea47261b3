"""Writes the config's JSON Schema: python docs/make_schema.py > docs/ragcheck.schema.json"""

import ast
import inspect
import json
from itertools import pairwise
from typing import Any

from ragcheck.config.project import Config
from ragcheck.records.base import Record


def describe(schema: dict[str, Any], model: type[Record]) -> None:
    """Adds the fields' docstrings. pydantic can too, but it would read the source at every start."""
    definition = ast.parse(inspect.getsource(model)).body[0]
    assert isinstance(definition, ast.ClassDef)
    for field, after in pairwise(definition.body):
        match field, after:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=text)):
                schema["properties"][model.model_fields[name].alias or name]["description"] = text


def config_schema() -> dict[str, Any]:
    schema = Config.model_json_schema()
    parts = schema["$defs"] | {"Config": schema}
    for model in Record.__subclasses__():
        if model.__name__ in parts:
            describe(parts[model.__name__], model)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "ragcheck.yaml"}


if __name__ == "__main__":
    print(json.dumps(config_schema(), indent=1))
