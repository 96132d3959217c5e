"""The editor's routes. None of them takes the path of a file."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from ...solver.errors import GlyphPhotoError
from ...solver.formats.typed.parse import parse_typed
from ...solver.viewer.share import STATIC as VIEWER_STATIC
from . import downloads, recent
from .actions import ACTIONS, INTERRUPTIONS, open_upload
from .browsers import Browsers
from .changes import is_list_for
from .correcting import add_printed_list
from .fields import field, malformed, numbers, puzzle_index
from .guard import Guard
from .http_bodies import as_jpeg, as_json, body_of, error_response, fields_of, or_404
from .phone import code_as_svg
from .workspace import Workspace

T = TypeVar("T")

MAX_UPLOAD_BYTES = 200_000_000
# Spelled out, because Windows's registry may call a script text/plain, which a browser refuses.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(first: Workspace, token: str, host: str) -> ASGIApp:
    """Build the web application. Every browser starts on what `first` has open."""
    server_state, browsers = first.server_state, Browsers(first)
    assets = {
        path.relative_to(folder).as_posix(): (path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for folder in (VIEWER_STATIC, Path(__file__).with_name("static"))
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }

    async def locked(request: Request, work: Callable[[Workspace], T]) -> T:
        def run() -> T:
            with server_state.lock:
                return work(browsers.workspace(request))

        return await run_in_threadpool(run)

    async def answer(request: Request, action: Callable[[Workspace], None]) -> Response:
        def act_and_describe(space: Workspace) -> Response:
            action(space)
            return as_json({**space.state(), "largestUpload": MAX_UPLOAD_BYTES})

        return await locked(request, act_and_describe)

    async def page(request: Request) -> Response:
        response = Response(assets["editor.html"][0], media_type="text/html")
        browsers.introduce(request, response)
        return response

    async def asset(request: Request) -> Response:
        data, media_type = or_404(assets.get(request.path_params["name"]))
        return Response(data, media_type=media_type)

    async def state(request: Request) -> Response:
        return await answer(request, Workspace.catch_up)

    async def act(request: Request) -> Response:
        name = request.path_params["name"]
        action, fields = (
            or_404(ACTIONS.get(name) or INTERRUPTIONS.get(name)),
            await fields_of(request),
        )

        def run(space: Workspace) -> None:
            if name in ACTIONS:
                space.check_ready(fields.get("revision"))
            action(space, fields)

        return await answer(request, run)

    async def upload(request: Request) -> Response:
        data, name = await body_of(request, MAX_UPLOAD_BYTES), request.query_params.get("name")

        def run(space: Workspace) -> None:
            space.check_ready(None)
            open_upload(space, name or "puzzle", data)

        return await answer(request, run)

    async def upload_list(request: Request) -> Response:
        data, name = await body_of(request, MAX_UPLOAD_BYTES), request.query_params.get("name")
        index = _puzzle_in_query(request)

        def run(space: Workspace) -> None:
            space.check_ready(None)
            add_printed_list(space, index, name or "the list", data)

        return await answer(request, run)

    async def pasted(request: Request) -> Response:
        fields = await fields_of(request)
        document = await locked(request, lambda space: space.open_file().document)
        solution, text = (
            document.solutions[puzzle_index(fields, document)],
            field(fields, "text", str),
        )
        return as_json({"isList": await run_in_threadpool(is_list_for, solution, text)})

    async def count(request: Request) -> Response:
        corners = numbers(await fields_of(request), "corners")
        cropping = await locked(request, lambda space: space.cropping)
        if not (corners and cropping and (shown := cropping.file.picture)):
            raise malformed("corners")
        return as_json(
            {"size": await run_in_threadpool(shown.count_between, cropping.page, corners)}
        )

    async def picture(request: Request) -> Response:
        shown = or_404(
            await locked(request, lambda _: server_state.picture(request.path_params["key"]))
        )
        return as_jpeg((await run_in_threadpool(shown.preview, request.path_params["number"])).jpeg)

    async def thumbnail(request: Request) -> Response:
        kept = await locked(request, lambda space: list(space.kept))
        key = request.path_params["key"]
        return as_jpeg(or_404(await run_in_threadpool(recent.thumbnail, key, kept)))

    async def phone_code(request: Request) -> Response:
        urls = server_state.phone_urls
        host = request.query_params.get("host") or or_404(next(iter(urls), None))
        return Response(code_as_svg(or_404(urls.get(host))), media_type="image/svg+xml")

    async def download(request: Request) -> Response:
        if (kind := request.path_params["kind"]) not in downloads.KINDS:
            raise HTTPException(404)
        options = downloads.on_paper(server_state.draw_options, request.query_params.get("paper"))
        name, make = await locked(
            request,
            lambda s: downloads.prepare(s.open_file(), kind, options, _puzzle_in_query(request)),
        )
        warnings: list[str] = []
        data = await run_in_threadpool(make, warnings.append)
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}",
            "X-Notice": quote(" ".join(warnings), errors="replace"),
        }
        return Response(data, 200, headers, "application/octet-stream")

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
    handlers = dict.fromkeys((GlyphPhotoError, ClientDisconnect, Exception), error_response)
    app = Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=handlers)
    return Guard(app, token, host)


def _puzzle_in_query(request: Request) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", index := request.query_params.get("puzzle", "0")):
        raise malformed("puzzle")
    return int(index)


async def _parse(request: Request) -> Response:
    """Split text that was pasted into the typing dialog into a grid and a word list."""
    puzzle = await run_in_threadpool(parse_typed, field(await fields_of(request), "text", str))
    return as_json({"grid": puzzle.grid, "words": puzzle.words})
