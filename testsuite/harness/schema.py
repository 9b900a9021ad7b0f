"""Checks a JSON report against the published schema."""

import json
from typing import Any

import jsonschema  # type: ignore[import]

from devtools.paths import CHECKOUT
from harness.project import Json


def _closed(schema: Any) -> Any:
    """The published schema allows later fields. Today's output must have no undocumented one."""
    if not isinstance(schema, dict):
        return schema
    result = {key: _closed(value) for key, value in schema.items()}
    if schema.get("type") == "object" and "properties" in schema:
        result["unevaluatedProperties"] = False
    return result


def validate(document: Json) -> None:
    schema = json.loads((CHECKOUT / "docs/report.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    jsonschema.validate(document, _closed(schema))
