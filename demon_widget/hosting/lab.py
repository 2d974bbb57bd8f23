"""Opening a folder of notebooks in JupyterLab."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from urllib.parse import quote

from ..execution.processes import start_compiler


def open_in_lab(notebook: Path, options: Sequence[str] = ()) -> None:
    """Serve the notebook's folder until the user stops the server.

    Args:
        notebook: The notebook to open first.
        options: More of JupyterLab's own options, such as `["--port=8890"]`.
    """
    # The solver is then compiled by the time that the first board shows. The thread reaps it.
    with suppress(OSError):
        Thread(target=start_compiler().wait, daemon=True).start()

    from jupyterlab.labapp import main

    arguments = [
        f"--ServerApp.root_dir={notebook.parent}",
        # Unlike a file's name, this also goes into the address that the server prints.
        f"--LabApp.default_url=/lab/tree/{quote(notebook.name)}",
    ]
    if sys.platform != "win32" and os.geteuid() == 0:
        arguments.append("--ServerApp.allow_root=True")  # The only user in most containers.
    # So that `!demon` and Jupyter's terminals find this environment, though it is not activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    main([*arguments, *options])  # type: ignore[no-untyped-call]
