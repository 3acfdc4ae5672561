"""For the busiest routes, which read and write their JSON themselves."""

from typing import Any

from fastapi import Response
from pydantic import BaseModel, TypeAdapter


def finished(answer: BaseModel) -> Response:
    """FastAPI would hand a model to another thread, to validate it again."""
    return Response(answer.model_dump_json(), media_type="application/json")


def json_body(kind: Any) -> dict[str, Any]:
    """Documents a body in OpenAPI."""
    schema = TypeAdapter(kind).json_schema()
    definitions = schema.pop("$defs", {})

    def inline(node: Any) -> Any:
        if isinstance(node, list):
            return [inline(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inline(definitions[node["$ref"].rpartition("/")[2]])
        return {key: inline(value) for key, value in node.items()}

    return {"requestBody": {"required": True, "content": {"application/json": {"schema": inline(schema)}}}}
