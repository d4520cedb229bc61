"""What a process demands before it joins, under a JAX with TLS and one without."""

import sys
from types import SimpleNamespace

import pytest

from induce import InputError
from induce.runtime.cluster_tls import FILES, REQUIRED, check


@pytest.fixture
def join(monkeypatch):
    def join(has_tls, is_loopback, files=(), required=""):
        variables = dict(zip(FILES, map(str, files), strict=False))
        for name in (*FILES, REQUIRED):
            monkeypatch.setenv(name, (variables | {REQUIRED: required}).get(name, ""))
        values = {name.lower(): variables.get(name) for name in FILES}
        values[REQUIRED.lower()] = required == "true"
        jax = SimpleNamespace(config=SimpleNamespace(values=values if has_tls else {}))
        jax.__version__ = "0.12.2" if has_tls else "0.10.2"
        with monkeypatch.context() as patch:
            patch.setitem(sys.modules, "jax", jax)
            check(is_loopback)

    return join


def test_beyond_loopback_tls_is_required_where_jax_has_it(join, caplog):
    with pytest.raises(InputError, match=r"needs TLS\. Set JAX_MTLS_CERT_FILE"):
        join(has_tls=True, is_loopback=False)
    join(has_tls=True, is_loopback=False, required="false")
    join(has_tls=True, is_loopback=True)
    join(has_tls=False, is_loopback=True)
    assert not caplog.text
    join(has_tls=False, is_loopback=False)
    assert "JAX 0.10.2 has no authentication" in caplog.text


@pytest.mark.parametrize("asked", [{"files": ["a.pem"]}, {"required": "true"}])
def test_a_wish_for_tls_is_never_ignored(join, asked):
    with pytest.raises(InputError, match=r"JAX 0\.10\.2 has none"):
        join(has_tls=False, is_loopback=True, **asked)
    with pytest.raises(InputError, match=r"JAX_MTLS_CERT_FILE (names a\.pem|is not set)"):
        join(has_tls=True, is_loopback=True, **asked)


@pytest.mark.external
def test_the_files_are_checked(join, certificates, monkeypatch):
    monkeypatch.chdir(certificates)
    join(True, False, ["ours.pem", "ours.key", "other.pem"])
    with pytest.raises(InputError, match="a readable certificate and its key"):
        join(True, False, ["ours.pem", "other.key", "other.pem"])
    with pytest.raises(InputError, match=r"JAX_MTLS_CA_FILE names ours\.key"):
        join(True, False, ["ours.pem", "ours.key", "ours.key"])
