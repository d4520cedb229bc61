"""Downloading one file. A fault that may pass is tried again, and any other is explained."""

import logging
import os
import ssl
from pathlib import Path
from typing import Any, TypeVar

from induce.system.write_errors import errors_named

Error = TypeVar("Error", bound=BaseException)

RETRIES = 3
"""How often a failed download is tried again. pooch waits 1, 2 and 3 seconds before the tries."""
_TIMEOUT_SECONDS = 20
_BUNDLE_VARIABLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
"""The variables that name trusted certificates. `requests` follows the first that is set."""


class Unavailable(Exception):
    """One source could not supply the data."""


def download(url: str, target: Path, checksum: str | None) -> Path:
    """Fetch `url` as `target`, readable by all, or raise `Unavailable` with the cause."""
    import pooch
    from requests import RequestException

    if url.startswith("https:"):
        _check_bundle()
    pooch.get_logger().setLevel(logging.WARNING)
    name = target.name
    source = pooch.Pooch(target.parent, "", {name: checksum}, {name: url}, retry_if_failed=RETRIES)
    try:
        with errors_named(target):
            source.fetch(name, downloader=_attempt)
    except RequestException as error:  # first, because some are ValueErrors too
        raise Unavailable(f"{_cause(error)}, {RETRIES + 1} times") from None
    except ValueError:
        raise Unavailable("the download does not match its checksum") from None
    os.chmod(target, 0o644)  # pooch's temporary file was its owner's alone
    return target


def _bundle_variable() -> str | None:
    return next(filter(os.environ.get, _BUNDLE_VARIABLES), None)


def _check_bundle() -> None:
    variable = _bundle_variable()
    if variable is None or os.path.isdir(bundle := os.environ[variable]):
        return
    try:
        ssl.create_default_context(cafile=bundle)
    except OSError as error:
        cause = "it is not a file of certificates" if _find(error, ssl.SSLError) else error.strerror
        raise Unavailable(
            f"{variable} names {bundle}, which cannot be used: {cause} (set it to a file of "
            "certificates in PEM form, or unset it)"
        ) from None


def _attempt(url: str, file: str, source: Any) -> None:
    """Download once. pooch retries any error of `requests`, so lasting ones are raised as ours."""
    import pooch
    from requests import exceptions

    try:
        pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)(url, file, source)
    except exceptions.HTTPError as error:
        if error.response is None or _is_busy(error.response.status_code):
            raise
        raise Unavailable(_cause(error)) from None
    except (ValueError, exceptions.RequestException) as error:
        if isinstance(error, ValueError) or _certificate_fault(error):
            raise Unavailable(_cause(error)) from None
        raise


def _is_busy(status: int) -> bool:
    return status in (408, 429) or status >= 500


def _cause(error: Exception) -> str:
    """Describe a failed download without quoting the error, which may show a proxy's password."""
    from requests import exceptions
    from urllib3.exceptions import NewConnectionError, ReadTimeoutError

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        status = error.response.status_code
        advice = " (try again later)" if _is_busy(status) else ""
        return f"the server answered {status} {error.response.reason}".rstrip() + advice
    if isinstance(error, exceptions.InvalidSchema) and "SOCKS" in str(error):
        return "the SOCKS proxy in the environment needs PySocks (pip install pysocks)"
    if fault := _certificate_fault(error):
        peer = "proxy" if isinstance(error, exceptions.ProxyError) else "server"
        variable = _bundle_variable()
        advice = f"check {variable}" if variable else "behind a proxy, set REQUESTS_CA_BUNDLE"
        return f"the {peer}'s certificate was not accepted: {fault} ({advice})"
    if isinstance(error, exceptions.ProxyError):
        return "the proxy failed or refused (check HTTPS_PROXY)"
    if _find(error, ReadTimeoutError):
        return f"the download stalled, with no data for {_TIMEOUT_SECONDS} seconds"
    if isinstance(error, exceptions.SSLError):
        reason = getattr(_find(error, ssl.SSLError), "reason", None) or "it was cut short"
        return f"the TLS connection failed ({reason.replace('_', ' ').lower()})"
    if _find(error, NewConnectionError):
        return "the server could not be reached"
    causes = {
        ValueError: "the proxy's address cannot be used (check HTTPS_PROXY and ALL_PROXY)",
        exceptions.ConnectTimeout: f"the server could not be reached in {_TIMEOUT_SECONDS} seconds",
        exceptions.ChunkedEncodingError: "the download was cut short",
        exceptions.ConnectionError: "the server hung up",
    }
    known = (cause for kind, cause in causes.items() if isinstance(error, kind))
    return next(known, f"the download failed with {type(error).__name__}")


def _certificate_fault(error: Exception) -> str | None:
    """Why the certificate was refused, if it was. urllib3 may check the host's name itself."""
    from urllib3.util.ssl_match_hostname import CertificateError

    if refusal := _find(error, ssl.SSLCertVerificationError):
        return getattr(refusal, "verify_message", "it is not trusted").rstrip(".")
    return "it is for another host" if _find(error, CertificateError) else None


def _find(error: BaseException | None, kind: type[Error]) -> Error | None:
    """Find an error of this `kind`: `error` itself, or one that it wraps or that caused it."""
    if error is None or isinstance(error, kind):
        return error
    wrapped = (argument for argument in error.args if isinstance(argument, BaseException))
    return _find(next(wrapped, error.__cause__), kind)
