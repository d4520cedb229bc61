"""Mutual TLS between the coordinator and the processes of a cluster, which JAX has from 0.11.2.

JAX reads the settings itself. An older JAX would ignore them, and a newer one aborts on a bad file.
"""

import logging
import os
import ssl

from induce.system.errors import InputError

log = logging.getLogger("induce")

FILES = ("JAX_MTLS_CERT_FILE", "JAX_MTLS_KEY_FILE", "JAX_MTLS_CA_FILE")
REQUIRED = "JAX_DISTRIBUTED_VERIFY_SECURE_CREDENTIALS"
"""JAX's switch that demands TLS. Its default is off, but beyond loopback we take it to be on."""
_OFF = ("0", "f", "false", "n", "no", "off")
_UPGRADE = "Upgrade to JAX 0.11.2 or later, which needs Python 3.12"


def check(is_loopback: bool) -> None:
    """Refuse to join a cluster with less protection than was asked for, or than JAX can give."""
    import jax

    config = jax.config.values
    has_tls = FILES[0].lower() in config
    files = {name: config.get(name.lower(), os.environ.get(name)) for name in FILES}
    switch = os.environ.get(REQUIRED, "").lower()
    is_waived = switch in _OFF
    is_asked = any(files.values()) or config.get(REQUIRED.lower(), switch and not is_waived)
    if is_asked and not has_tls:
        raise InputError(
            f"TLS is asked for, but JAX {jax.__version__} has none. {_UPGRADE}, or unset the "
            f"JAX_MTLS_ variables and {REQUIRED}."
        )
    if is_asked:
        _check_files(files)
    elif not (is_loopback or is_waived):
        if has_tls:
            raise InputError(
                f"A cluster that other hosts can reach needs TLS. Set {', '.join(FILES)} on every "
                f"host. On a network where you trust everyone, {REQUIRED}=false does without."
            )
        log.warning(
            "JAX %s has no authentication, so whoever can reach the coordinator's port can join "
            "or stop this training. %s, for TLS.",
            jax.__version__,
            _UPGRADE,
        )


def _check_files(files: dict[str, str | None]) -> None:
    for name, path in files.items():
        if not path or not os.path.isfile(path):
            fault = f"names {path}, which is not a file" if path else "is not set"
            raise InputError(f"{name} {fault}. For TLS, set each of {', '.join(FILES)} to a file.")
    certificate, key, authority = map(str, files.values())
    try:
        context = ssl.create_default_context(cafile=authority)
    except OSError:
        raise InputError(
            f"{FILES[2]} names {authority}, which is not a readable certificate in PEM form. "
            "Name the certificate that signed those of the hosts."
        ) from None
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError:
        raise InputError(
            f"{FILES[0]} and {FILES[1]} name {certificate} and {key}. They must be a readable "
            "certificate and its key, in PEM form and without a passphrase."
        ) from None
