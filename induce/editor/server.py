"""Serve the editor on this machine alone."""

import logging
import os
import socket
import threading
import webbrowser
from contextlib import closing

from waitress import create_server

from induce.editor.app import Editor
from induce.editor.background import Background
from induce.editor.project import Project
from induce.editor.uploads import MAX_UPLOAD_BYTES
from induce.system.errors import InputError

log = logging.getLogger("induce")

HOST = "127.0.0.1"


def serve(project: Project, port: int, opens_browser: bool) -> None:
    """Print the address, and answer until the process is stopped. Port 0 is any free one."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"Port {port} cannot be used: {cause}. Leave out --port.") from None
    background = Background(project)
    editor = Editor(project, background)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A body somewhat over the limit still gets the editor's own message.
    server = create_server(
        editor.app, sockets=[listener], max_request_body_size=2 * MAX_UPLOAD_BYTES
    )
    with closing(server), background:
        address = f"http://{HOST}:{server.effective_port}/?token="
        print(address + editor.guard.token, flush=True)
        log.info("The editor is at that address. Each edit is saved at once. Ctrl-C stops it.")
        if opens_browser:
            link = address + editor.guard.ticket()
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run()
