"""A host's server on loopback."""

import re
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil

START_SECONDS = 90
ADDRESS = re.compile(r"http://(?:127\.0\.0\.1|localhost):[1-9]\d*[^\s)]*(?=[\s)])")
JUPYTER_FOLDERS = (
    *("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"),
    *("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"),
    *("XDG_CONFIG_HOME", "XDG_STATE_HOME"),
)
QUIET_LAB = (
    *("--no-browser", "--ip=127.0.0.1", "--port=0", "--LabApp.expose_app_in_browser=True"),
    *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
)


@contextmanager
def serve(command, folder, variables):
    """Run a server, with its settings kept under `folder`. Yields the address that it prints."""
    variables = variables | {name: str(folder / name) for name in JUPYTER_FOLDERS}
    log = folder / "server.log"
    with log.open("wb") as output:
        server = psutil.Popen(
            list(map(str, command)),
            cwd=folder,
            env=variables | {"PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not (address := _answering_address(log)):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield address
    finally:
        for process in (server, *server.children(recursive=True)) if server.poll() is None else ():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def _answering_address(log):
    """Some servers print their address before they listen."""
    if address := ADDRESS.search(log.read_text(errors="replace")):
        with suppress(OSError), socket.create_connection(("127.0.0.1", urlsplit(address[0]).port)):
            return address[0]
    return None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
