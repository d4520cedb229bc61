"""Each way in which a connection fails, against servers on loopback."""

import contextlib
import os
import socket
import socketserver
import ssl
import threading
from types import SimpleNamespace

import pytest

from induce.system.download import Unavailable, download

HEAD = b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\n"
BUNDLES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


@pytest.fixture
def serve(monkeypatch):
    """`serve(*replies)` answers each connection with the next reply, and then with the last."""
    for name in [*BUNDLES, *(name for name in os.environ if name.lower().endswith("_proxy"))]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    replies, served = [], []

    def handle(connection, *_):
        served.append(replies[min(len(served), len(replies) - 1)])
        connection.settimeout(10)
        with contextlib.suppress(OSError):
            served[-1](connection)

    def serve(*given):
        replies.extend(given)
        return f"127.0.0.1:{server.server_address[1]}", served

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handle) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield serve
        server.shutdown()


def sends(content, then_waits=False):
    def reply(connection):
        connection.recv(65536)
        connection.sendall(content)
        if then_waits:
            connection.recv(1)

    return reply


def over_tls(certificates, reply):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificates / "ours.pem", certificates / "ours.key")

    def secured(connection):
        with context.wrap_socket(connection.dup(), server_side=True) as wrapped:
            reply(wrapped)

    return secured


def failure(url, tmp_path):
    with pytest.raises(Unavailable) as error:
        download(url, tmp_path / "file", None)
    assert not (tmp_path / "file").exists()
    return str(error.value)


@pytest.mark.parametrize(
    ("scheme", "reply", "cause"),
    [
        ("https", sends(HEAD), "the TLS connection failed ("),
        ("https", sends(b""), "the TLS connection failed ("),
        ("https", sends(b"\x15\x03\x03\x00\x02\x02\x50"), "alert internal error"),
        ("http", sends(b""), "the server hung up"),
    ],
    ids=["not TLS", "handshake cut", "alert", "no answer"],
)
def test_a_broken_connection_is_named_and_tried_again(serve, tmp_path, scheme, reply, cause):
    address, served = serve(reply)
    message = failure(f"{scheme}://{address}/", tmp_path)
    assert cause in message and "certificate" not in message and len(served) == 4


@pytest.mark.parametrize(
    ("scheme", "sent"), [("https", b""), ("http", b""), ("http", HEAD + b"da")]
)
def test_a_stall_is_called_a_stall(serve, tmp_path, monkeypatch, scheme, sent):
    monkeypatch.setattr("induce.system.download._TIMEOUT_SECONDS", 0.05)
    address, _ = serve(sends(sent, then_waits=True))
    message = failure(f"{scheme}://{address}/", tmp_path)
    assert message == "the download stalled, with no data for 0.05 seconds, 4 times"


def test_a_closed_port_could_not_be_reached(serve, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        message = failure(f"http://127.0.0.1:{closed.getsockname()[1]}/", tmp_path)
    assert "could not be reached" in message


@pytest.mark.parametrize("variable", BUNDLES)
@pytest.mark.parametrize("content", [None, "", "no certificate"])
def test_a_wrong_bundle_is_named(serve, tmp_path, monkeypatch, variable, content):
    bundle, (address, served) = tmp_path / "bundle.pem", serve(sends(b""))
    if content is not None:
        bundle.write_text(content)
    monkeypatch.setenv(variable, str(bundle))
    message = failure(f"https://{address}/", tmp_path)
    assert message.startswith(f"{variable} names {bundle}") and not served
    assert ("No such file" in message) == (content is None)


@pytest.mark.external
@pytest.mark.parametrize(
    ("host", "bundle", "cause"),
    [
        ("127.0.0.1", None, "set REQUESTS_CA_BUNDLE"),
        ("127.0.0.1", "other.pem", "check CURL_CA_BUNDLE"),
        ("localhost", "ours.pem", "mismatch"),
    ],
)
def test_a_refused_certificate_is_named_and_not_tried_again(
    serve, certificates, tmp_path, monkeypatch, host, bundle, cause
):
    address, served = serve(over_tls(certificates, sends(HEAD + b"data")))
    if bundle:
        monkeypatch.setenv("CURL_CA_BUNDLE", str(certificates / bundle))
    message = failure(f"https://{address.replace('127.0.0.1', host)}/", tmp_path)
    assert "the server's certificate was not accepted" in message and cause in message
    assert len(served) == 1


@pytest.mark.external
def test_a_download_outlasts_passing_tls_faults(serve, certificates, tmp_path, monkeypatch):
    def garbles_the_body(connection):
        sends(HEAD + b"da")(connection)
        socket.socket.sendall(connection, b"\x17\x03\x03\x00\x20" + bytes(32))

    replies = (over_tls(certificates, reply) for reply in (garbles_the_body, sends(HEAD + b"data")))
    address, served = serve(sends(b""), *replies)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificates / "ours.pem"))
    assert download(f"https://{address}/", tmp_path / "file", None).read_text() == "data"
    assert len(served) == 3
