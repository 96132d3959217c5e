"""The shareable page: the editor's viewer, a picture and its solutions in one HTML file."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from string import Template

from PIL import Image

from ..drawing.canvas import grid_shapes
from ..drawing.options import DrawOptions
from ..drawing.style import Pen
from ..drawing.svg import svg_elements, svg_marks
from ..model.solution import Solution
from .preview import make_preview
from .view import Backdrop, Scene, describe_page

STATIC = Path(__file__).with_name("static")


def share_page(
    solutions: Sequence[Solution],
    picture: tuple[Image.Image, float] | None,
    *,
    title: str,
    style: Pen = "fill",
    show: Sequence[str] = (),
    hint: Sequence[str] = (),
    doubts: bool = True,
) -> str:
    """Return the page's HTML. With a `hint`, it opens with the answers hidden.

    `picture` is the image and its document units per pixel.
    """
    backdrop = None
    if picture:
        preview = make_preview(*picture)
        backdrop = Backdrop(_data_url("image/jpeg", preview.jpeg), preview.size)
    scene, options = Scene.of(solutions, backdrop), DrawOptions(style, show, hint, doubts)
    # The picture is in the file once: the script takes it from the still.
    page = describe_page(scene, options) | {"picture": scene.url is not None or None}
    page["id"] = hashlib.sha256(_script_json(page).encode()).hexdigest()[:20]
    return Template(_read(STATIC / "share.html")).substitute(
        title=html.escape(title.encode(errors="replace").decode()),
        icon=_data_url("image/svg+xml", (STATIC / "logo.svg").read_bytes()),
        style=_read(STATIC / "viewer.css"),
        modules=_script_json({"imports": _modules()}),
        page_id=page["id"],
        page=_script_json(page),
        still=_still(scene, options),
    )


def _still(scene: Scene, options: DrawOptions) -> str:
    """Return the SVG that is shown where scripts do not run, as in a mail program's preview."""
    matrix, (width, height) = scene.turn.placing(scene.size)
    sized = 'width="{:g}" height="{:g}"'.format(*scene.size)
    if scene.url:
        ground = f'<image {sized} preserveAspectRatio="none" href="{scene.url}"/>'
    else:
        ground = f'<rect {sized} fill="#fff"/>{svg_elements(grid_shapes(scene.solutions))}'
    marks = svg_marks(scene.solutions, replace(options, upright=bool(scene.url)), scene.size)
    return (
        f'<svg role="img" aria-label="The puzzle" viewBox="0 0 {width:g} {height:g}">'
        f'<g transform="matrix{matrix}">{ground}<g class="answers">{marks}</g></g></svg>'
    )


def _modules() -> dict[str, str]:
    """Return the viewer's import map. A module in a data: URL can import by bare name only."""
    return {
        path.name: _data_url(
            "text/javascript", re.sub(r'from "\./', 'from "', _read(path)).encode()
        )
        for path in sorted((STATIC / "viewer").glob("*.js"))
    }


def _script_json(value: object) -> str:
    """Return JSON with "<" escaped, so that the data cannot close its script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
