"""The shareable page: the editor's viewer, a picture and its solutions in one HTML file."""

from __future__ import annotations

import base64
import html
import json
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from PIL import Image

from ..drawing.strokes import Style
from ..model.solution import Solution
from .preview import make_preview
from .view import Backdrop, describe_page

STATIC = Path(__file__).with_name("static")


def share_page(
    solutions: Sequence[Solution],
    picture: tuple[Image.Image, float] | None,
    *,
    title: str,
    style: Style = "fill",
    show: Sequence[str] = (),
    hint: Sequence[str] = (),
) -> str:
    """`picture` comes with its document units per pixel. A `hint` hides the answers."""
    backdrop = None
    if picture:
        preview = make_preview(*picture)
        backdrop = Backdrop(_data_url("image/jpeg", preview.jpeg), preview.size)
    return Template(_read(STATIC / "share.html")).substitute(
        title=html.escape(title.encode(errors="replace").decode()),
        icon=_data_url("image/svg+xml", (STATIC / "logo.svg").read_bytes()),
        style=_read(STATIC / "viewer.css"),
        modules=_script_json({"imports": _modules()}),
        page=_script_json(describe_page(solutions, backdrop, style, show, hint)),
    )


def _modules() -> dict[str, str]:
    """The viewer as an import map. A module in a data: URL can import by bare name only."""
    return {
        path.name: _data_url(
            "text/javascript", re.sub(r'from "\./', 'from "', _read(path)).encode()
        )
        for path in sorted((STATIC / "viewer").glob("*.js"))
    }


def _script_json(value: object) -> str:
    """With no "<", nothing in the data can close its script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
