"""Writes the protocol's JSON Schema from the shapes in `revolver_shared`.

python -m tools.schema
"""

import json
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from revolver_shared.wire.messages import Message
from revolver_shared.wire.protocol import PROTOCOL
from revolver_shared.wire.requests import Request

SCHEMA_FILE = Path(__file__).parent.parent / "docs/protocol.schema.json"


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema() -> dict[str, Any]:
    frames, definitions = TypeAdapter.json_schemas(
        [("Request", "validation", TypeAdapter(Request)), ("Message", "validation", TypeAdapter(Message))],
        schema_generator=_Untitled,
    )
    return {
        "$schema": _Untitled.schema_dialect,
        "title": f"Revolver Noir, protocol {PROTOCOL}",
        "description": "A client sends a Request, and a server a Message. A replay file is a Record.",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _ in frames],
        "$defs": {name: shape for (name, _), shape in frames.items()} | definitions["$defs"],
    }


if __name__ == "__main__":
    SCHEMA_FILE.write_text(json.dumps(schema(), indent=2) + "\n", "utf-8")
