"""Let in only the person who has the address that was printed."""

import secrets
from urllib.parse import urlsplit

from flask import Flask, abort, redirect, request
from werkzeug import Response

_LOOPBACK = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_NO_TOKEN = "This page lacks the editor's key. Open the address that induce edit printed."


class Guard:
    """The token goes in the address and then in a header. A cookie would reach every local port."""

    def __init__(self, app: Flask) -> None:
        self.token = secrets.token_urlsafe(24)
        self._tickets: set[str] = set()
        app.before_request(self._check)
        app.after_request(_with_headers)

    def ticket(self) -> str:
        """A token that serves once, for the browser's command line, which others can read."""
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return ticket

    def _check(self) -> Response | None:
        # Another site can point its own name at this machine, but cannot take a loopback name.
        if urlsplit(f"//{request.host}").hostname not in _LOOPBACK:
            abort(403, "The editor answers only at 127.0.0.1 and localhost.")
        is_other_site = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        is_other_origin = request.origin not in (None, f"http://{request.host}")
        if is_other_origin or (is_other_site and request.endpoint != "page"):
            abort(403, "The editor answers only its own page.")
        if request.endpoint in ("static", "shared"):
            return None  # These are the package's own files.
        if request.endpoint == "page":
            given = request.args.get("token", "")
            if given in self._tickets:
                self._tickets.remove(given)
                return redirect(f"/?token={self.token}")
        else:
            given = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not secrets.compare_digest(given.encode(errors="replace"), self.token.encode()):
            abort(403, _NO_TOKEN)
        return None


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
