"""A view as an array of pixels, for videos of an episode."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ..model import View
from ..model.formats.svg import FELT
from ..plots import table

INCHES, DOTS_AN_INCH = (8, 8.75), 64


def frame(view: View) -> NDArray[np.uint8]:
    canvas = FigureCanvasAgg(Figure(INCHES, DOTS_AN_INCH, facecolor=FELT))
    table(view, canvas.figure.add_axes((0, 0, 1, 1)))
    canvas.draw()  # type: ignore[no-untyped-call]
    return np.array(canvas.buffer_rgba())[..., :3].copy()  # type: ignore[no-untyped-call]
