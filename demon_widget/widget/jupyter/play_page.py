"""The play page under Voilà: a widget that only carries its messages."""

from ..play_page import Page
from .snapshot_widget import SnapshotWidget, front_end


class PlayPage(SnapshotWidget):
    _esm, _css = front_end("page")

    def __init__(self) -> None:
        super().__init__({})
        page = Page(self.send)
        self.on_msg(lambda _widget, message, _buffers: page.receive(message))
