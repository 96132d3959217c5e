"""Read request bodies within their size limits, and build the responses."""

from __future__ import annotations

import json
from typing import TypeVar, cast

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from ...solver.errors import GlyphPhotoError
from .advice import explain
from .fields import Fields, malformed
from .workspace import StaleError

T = TypeVar("T")

_MAX_JSON_BYTES = 5_000_000


def error_response(_: Request, error: Exception) -> Response:
    """Turn an exception into a response: 409 for an outdated view, 400 for bad input, else 500."""
    is_users = isinstance(error, GlyphPhotoError | ClientDisconnect)
    status = 409 if isinstance(error, StaleError) else 400 if is_users else 500
    return PlainTextResponse(explain(error).encode(errors="replace"), status)


def or_404(value: T | None) -> T:
    if value is None:
        raise HTTPException(404)
    return value


def as_jpeg(data: bytes) -> Response:
    return Response(data, 200, {"Cache-Control": "private, max-age=3600"}, "image/jpeg")


def as_json(value: object) -> Response:
    # In ASCII, which can also spell a file name that is not valid Unicode.
    return Response(json.dumps(value, separators=(",", ":")), media_type="application/json")


async def fields_of(request: Request) -> Fields:
    try:
        fields = json.loads(await body_of(request, _MAX_JSON_BYTES))
    except (ValueError, RecursionError) as error:
        raise malformed("body") from error
    if not isinstance(fields, dict):
        raise malformed("body")
    return cast("Fields", fields)


async def body_of(request: Request, limit: int) -> bytes:
    too_large = HTTPException(
        413, f"That is over the limit of {limit // 10**6} MB. Use a smaller copy."
    )
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)
