"""The editor's addresses. None of them takes the path of a file."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from ...solver.errors import GlyphPhotoError
from ...solver.formats.typed.parse import parse_typed
from ...solver.viewer.share import STATIC as VIEWER_STATIC
from .changes import Fields, field, malformed
from .guard import Guard
from .workspace import StaleError, Workspace, explain

T = TypeVar("T")

MAX_UPLOAD_BYTES = 200_000_000
_MAX_JSON_BYTES = 5_000_000
# Spelled out, because Windows's registry may call a script text/plain, which a browser refuses.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_ACTIONS: dict[str, Callable[[Workspace, Fields], None]] = {
    "edit": Workspace.edit,
    "undo": Workspace.undo,
    "redo": Workspace.redo,
    "typed": Workspace.open_typed,
    "book": Workspace.turn_page,
    "crop": Workspace.start_cropping,
    "cancel": Workspace.cancel_cropping,
    "read": Workspace.read_again,
}


def create_app(workspace: Workspace, token: str, host: str) -> ASGIApp:
    assets = {
        path.relative_to(folder).as_posix(): (path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for folder in (VIEWER_STATIC, Path(__file__).with_name("static"))
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }

    async def locked(work: Callable[[], T]) -> T:
        def run() -> T:
            with workspace.lock:
                return work()

        return await run_in_threadpool(run)

    async def answer(action: Callable[[], None] = lambda: None) -> Response:
        def act_and_describe() -> Response:
            action()
            return _json({**workspace.state(), "largestUpload": MAX_UPLOAD_BYTES})

        return await locked(act_and_describe)

    async def asset(request: Request) -> Response:
        data, media_type = _found(assets.get(request.path_params.get("name", "editor.html")))
        return Response(data, media_type=media_type)

    async def state(_: Request) -> Response:
        return await answer()

    async def act(request: Request) -> Response:
        action = _found(_ACTIONS.get(request.path_params["name"]))
        fields = await _fields(request)

        def run() -> None:
            workspace.check_ready(fields.get("revision"))
            action(workspace, fields)

        return await answer(run)

    async def upload(request: Request) -> Response:
        data = await _body(request, MAX_UPLOAD_BYTES)

        def run() -> None:
            workspace.check_ready(None)
            workspace.open_upload(request.query_params.get("name") or "puzzle", data)

        return await answer(run)

    async def picture(request: Request) -> Response:
        key, number = request.path_params["key"], request.path_params["number"]
        jpeg = _found(await locked(lambda: workspace.picture(key, number)))
        return Response(jpeg, 200, {"Cache-Control": "private, max-age=3600"}, "image/jpeg")

    async def download(request: Request) -> Response:
        if (kind := request.path_params["kind"]) not in ("picture", "page", "document"):
            raise HTTPException(404)
        name, data = await locked(lambda: workspace.download(kind))
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
        return Response(data, 200, disposition, "application/octet-stream")

    routes = [
        Route("/", asset),
        Route("/static/{name:path}", asset),
        Route("/api/state", state),
        Route("/api/open", upload, methods=["POST"]),
        Route("/api/parse", _parse, methods=["POST"]),
        Route("/api/{name}", act, methods=["POST"]),
        Route("/picture/{key}/{number:int}", picture),
        Route("/download/{kind}", download),
    ]
    handlers = dict.fromkeys((GlyphPhotoError, ClientDisconnect, Exception), _refuse)
    app = Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=handlers)
    return Guard(app, token, host)


async def _parse(request: Request) -> Response:
    """Text that was pasted into the typing dialog, as squares and words."""
    puzzle = await run_in_threadpool(parse_typed, field(await _fields(request), "text", str))
    return _json({"grid": puzzle.grid, "words": puzzle.words})


def _refuse(_: Request, error: Exception) -> Response:
    is_users = isinstance(error, GlyphPhotoError | ClientDisconnect)
    status = 409 if isinstance(error, StaleError) else 400 if is_users else 500
    return PlainTextResponse(explain(error).encode(errors="replace"), status)


def _found(value: T | None) -> T:
    if value is None:
        raise HTTPException(404)
    return value


def _json(value: object) -> Response:
    # In ASCII, which can also spell a file name that is not valid Unicode.
    return Response(json.dumps(value, separators=(",", ":")), media_type="application/json")


async def _fields(request: Request) -> Fields:
    try:
        fields = json.loads(await _body(request, _MAX_JSON_BYTES))
    except (ValueError, RecursionError) as error:
        raise malformed("body") from error
    if not isinstance(fields, dict):
        raise malformed("body")
    return cast("Fields", fields)


async def _body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(
        413, f"That is over the limit of {limit // 10**6} MB. Name it on the command line instead."
    )
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)
