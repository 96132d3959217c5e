"""The editor's addresses. None of them takes the path of a file."""

from __future__ import annotations

import json
import re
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
from . import downloads, recent
from .actions import ACTIONS, INTERRUPTIONS, open_upload
from .advice import explain
from .browsers import Browsers
from .changes import Fields, field, is_list_for, malformed, numbers, puzzle_index
from .correcting import add_printed_list
from .guard import Guard
from .phone import code_as_svg
from .workspace import StaleError, Workspace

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


def create_app(first: Workspace, token: str, host: str) -> ASGIApp:
    """Every browser starts on what `first` has open."""
    shelf, browsers = first.shelf, Browsers(first)
    assets = {
        path.relative_to(folder).as_posix(): (path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for folder in (VIEWER_STATIC, Path(__file__).with_name("static"))
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }

    async def locked(request: Request, work: Callable[[Workspace], T]) -> T:
        def run() -> T:
            with shelf.lock:
                return work(browsers.workspace(request))

        return await run_in_threadpool(run)

    async def answer(request: Request, action: Callable[[Workspace], None]) -> Response:
        def act_and_describe(space: Workspace) -> Response:
            action(space)
            return _json({**space.state(), "largestUpload": MAX_UPLOAD_BYTES})

        return await locked(request, act_and_describe)

    async def page(request: Request) -> Response:
        response = Response(assets["editor.html"][0], media_type="text/html")
        browsers.introduce(request, response)
        return response

    async def asset(request: Request) -> Response:
        data, media_type = _found(assets.get(request.path_params["name"]))
        return Response(data, media_type=media_type)

    async def state(request: Request) -> Response:
        return await answer(request, Workspace.catch_up)

    async def act(request: Request) -> Response:
        name = request.path_params["name"]
        action, fields = (
            _found(ACTIONS.get(name) or INTERRUPTIONS.get(name)),
            await _fields(request),
        )

        def run(space: Workspace) -> None:
            if name in ACTIONS:
                space.check_ready(fields.get("revision"))
            action(space, fields)

        return await answer(request, run)

    async def upload(request: Request) -> Response:
        data, name = await _body(request, MAX_UPLOAD_BYTES), request.query_params.get("name")

        def run(space: Workspace) -> None:
            space.check_ready(None)
            open_upload(space, name or "puzzle", data)

        return await answer(request, run)

    async def upload_list(request: Request) -> Response:
        data, name = await _body(request, MAX_UPLOAD_BYTES), request.query_params.get("name")
        if not re.fullmatch(r"[0-9]{1,4}", index := request.query_params.get("puzzle", "0")):
            raise malformed("puzzle")

        def run(space: Workspace) -> None:
            space.check_ready(None)
            add_printed_list(space, int(index), name or "the list", data)

        return await answer(request, run)

    async def pasted(request: Request) -> Response:
        fields = await _fields(request)
        document = await locked(request, lambda space: space.open_file().document)
        solution, text = (
            document.solutions[puzzle_index(fields, document)],
            field(fields, "text", str),
        )
        return _json({"isList": await run_in_threadpool(is_list_for, solution, text)})

    async def count(request: Request) -> Response:
        corners = numbers(await _fields(request), "corners")
        cropping = await locked(request, lambda space: space.cropping)
        if not (corners and cropping and (shown := cropping.file.picture)):
            raise malformed("corners")
        return _json({"size": await run_in_threadpool(shown.count_between, cropping.page, corners)})

    async def picture(request: Request) -> Response:
        shown = _found(await locked(request, lambda _: shelf.picture(request.path_params["key"])))
        return _jpeg((await run_in_threadpool(shown.preview, request.path_params["number"])).jpeg)

    async def thumbnail(request: Request) -> Response:
        kept = await locked(request, lambda space: list(space.kept))
        key = request.path_params["key"]
        return _jpeg(_found(await run_in_threadpool(recent.thumbnail, key, kept)))

    async def phone_code(_: Request) -> Response:
        return Response(code_as_svg(_found(shelf.phone_address)), media_type="image/svg+xml")

    async def download(request: Request) -> Response:
        if (kind := request.path_params["kind"]) not in downloads.KINDS:
            raise HTTPException(404)
        name, make = await locked(
            request, lambda space: downloads.prepare(space.open_file(), kind, shelf.draw_options)
        )
        disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
        return Response(await run_in_threadpool(make), 200, disposition, "application/octet-stream")

    routes = [
        Route("/", page),
        Route("/static/{name:path}", asset),
        Route("/phone.svg", phone_code),
        Route("/api/state", state),
        Route("/api/open", upload, methods=["POST"]),
        Route("/api/list", upload_list, methods=["POST"]),
        Route("/api/parse", _parse, methods=["POST"]),
        Route("/api/pasted", pasted, methods=["POST"]),
        Route("/api/count", count, methods=["POST"]),
        Route("/api/{name}", act, methods=["POST"]),
        Route("/picture/{key}/{number:int}", picture),
        Route("/thumbnail/{key}", thumbnail),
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


def _jpeg(data: bytes) -> Response:
    return Response(data, 200, {"Cache-Control": "private, max-age=3600"}, "image/jpeg")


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
