import os
import shutil
import sys

from .demo import DEMO, play_the_demo
from .serving import free_port, serve


def test_the_demo_plays_under_voila(page, tmp_path):
    notebook = shutil.copy(DEMO, tmp_path)
    options = ("--no-browser", "--Voila.ip=127.0.0.1", f"--port={free_port()}")
    with serve([sys.executable, "-m", "voila", notebook, *options], tmp_path, os.environ) as url:
        page.goto(url)
        play_the_demo(page)
        assert page.locator(".demon-still:visible").count() == 0
