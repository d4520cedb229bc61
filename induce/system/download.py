"""One file over HTTP: tried again where that can help, and otherwise explained."""

import logging
import os
from pathlib import Path
from typing import Any

RETRIES = 3
"""pooch waits 1, 2 and 3 seconds before them."""
_TIMEOUT_SECONDS = 20


class Unavailable(Exception):
    """One source could not supply the data."""


def download(url: str, target: Path, checksum: str | None) -> Path:
    """Fetch `url` as `target`, readable by all, or raise `Unavailable` with the cause."""
    import pooch
    from requests import RequestException

    pooch.get_logger().setLevel(logging.WARNING)
    name = target.name
    source = pooch.Pooch(target.parent, "", {name: checksum}, {name: url}, retry_if_failed=RETRIES)
    try:
        source.fetch(name, downloader=_attempt)
    except RequestException as error:  # first, because some are ValueErrors too
        raise Unavailable(f"{_cause(error)}, {RETRIES + 1} times") from None
    except ValueError:
        raise Unavailable("the download does not match its checksum") from None
    os.chmod(target, 0o644)  # pooch's temporary file was its owner's alone
    return target


def _attempt(url: str, file: str, source: Any) -> None:
    """pooch tries again after any error of `requests`, so the lasting ones are raised as ours."""
    import pooch
    from requests import exceptions

    try:
        pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)(url, file, source)
    except exceptions.HTTPError as error:
        if error.response is None or _is_busy(error.response.status_code):
            raise
        raise Unavailable(_cause(error)) from None
    except (ValueError, exceptions.SSLError) as error:
        raise Unavailable(_cause(error)) from None


def _is_busy(status: int) -> bool:
    return status in (408, 429) or status >= 500


def _cause(error: Exception) -> str:
    """Never the error's own text, which may show the password of a proxy."""
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        status = error.response.status_code
        advice = " (try again later)" if _is_busy(status) else ""
        return f"the server answered {status} {error.response.reason}".rstrip() + advice
    if isinstance(error, exceptions.InvalidSchema) and "SOCKS" in str(error):
        return "the SOCKS proxy in the environment needs PySocks (pip install pysocks)"
    causes = {
        exceptions.SSLError: "the server's certificate was not accepted (behind a proxy, set "
        "REQUESTS_CA_BUNDLE)",
        exceptions.ProxyError: "the proxy failed or refused (check HTTPS_PROXY)",
        ValueError: "the proxy's address cannot be used (check HTTPS_PROXY and ALL_PROXY)",
        exceptions.Timeout: f"the server gave no answer in {_TIMEOUT_SECONDS} seconds",
        exceptions.ChunkedEncodingError: "the download was cut short",
        exceptions.ConnectionError: "the server could not be reached, or hung up",
    }
    known = (cause for kind, cause in causes.items() if isinstance(error, kind))
    return next(known, f"the download failed with {type(error).__name__}")
