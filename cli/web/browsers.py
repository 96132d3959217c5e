"""Each browser's own workspace, told apart by a cookie that the editor's page hands out."""

from __future__ import annotations

import secrets

from starlette.requests import Request
from starlette.responses import Response

from .workspace import Workspace

_COOKIE = "glyph-photo"
_REMEMBERED_FOR = 7 * 24 * 3600  # seconds; a phone ends its browser whenever it likes
_MOST_BROWSERS = 24  # whose puzzles stay in memory


class Browsers:
    """Clients that send no cookie, such as scripts, share one workspace."""

    def __init__(self, first: Workspace) -> None:
        """Every browser starts on what `first` has open now."""
        self._first = first
        self._spaces: dict[str, Workspace] = {}  # the least lately used first

    def workspace(self, request: Request) -> Workspace:
        """Return the workspace of the browser that is asking. Hold the server state's lock."""
        name = request.cookies.get(_COOKIE, "")
        self._spaces[name] = self._spaces.pop(name, None) or self._first.duplicate()
        for other, space in list(self._spaces.items())[:-_MOST_BROWSERS]:
            if not (space.file and space.file.is_at_risk):
                del self._spaces[other]
        return self._spaces[name]

    @staticmethod
    def introduce(request: Request, page: Response) -> None:
        if _COOKIE not in request.cookies:
            # Lax, since a phone comes here from its camera app, and must be known again then.
            name = secrets.token_urlsafe(12)
            page.set_cookie(
                _COOKIE, name, _REMEMBERED_FOR, path=request.url.path, httponly=True, samesite="lax"
            )
