"""Drawing in metres, with y up, on a Pillow image."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    from PIL import Image, ImageColor, ImageDraw, ImageFont
except ImportError as error:
    raise ImportError("Pictures need Pillow 10.1: pip install pillow") from error

Floats: TypeAlias = NDArray[np.float64]
Color: TypeAlias = tuple[int, ...]

# Pillow does not smooth edges, so a picture is drawn this many times too large and then reduced.
_OVERSAMPLING = 3
_TEXT_PIXELS = 13
# Pillow's coordinates are 32-bit, and its lines take time for their length even off the picture.
_FARTHEST_PIXEL = 1e6


def parse_color(text: str | None, fallback: Color) -> Color:
    try:
        return ImageColor.getrgb(text)[:3] if text else fallback
    except ValueError:
        return fallback


class Canvas:
    def __init__(
        self, size: tuple[int, int], centre: Floats, view: Floats, background: Color
    ) -> None:
        """`view` is the least width and height in the picture, in metres."""
        pixels = np.multiply(size, _OVERSAMPLING)
        self._image = Image.new("RGB", tuple(pixels.tolist()), background)
        self._draw = ImageDraw.Draw(self._image, "RGBA")
        self._scale = float(np.min(pixels / view))
        #: Metres in a pixel of the finished picture.
        self.pixel = _OVERSAMPLING / self._scale
        #: The corners of the picture, in metres.
        self.low: Floats = centre - pixels / (2 * self._scale)
        self.high: Floats = centre + pixels / (2 * self._scale)

    def _place(self, points: ArrayLike) -> list[tuple[float, float]]:
        offsets = np.reshape(points, (-1, 2)) - (self.low[0], self.high[1])
        placed = np.clip(offsets * (self._scale, -self._scale), -_FARTHEST_PIXEL, _FARTHEST_PIXEL)
        return [(x, y) for x, y in placed.tolist()]

    def fill(self, ring: ArrayLike, color: Color) -> None:
        self._draw.polygon(self._place(ring), color)

    def line(self, points: ArrayLike, color: Color, pixels: float = 1.5) -> None:
        self._draw.line(self._place(points), color, max(1, round(pixels * _OVERSAMPLING)))

    def outline(self, ring: ArrayLike, color: Color, pixels: float = 1.5) -> None:
        corners = np.reshape(ring, (-1, 2))
        self.line(np.concatenate([corners, corners[:2]]), color, pixels)

    def caption(self, text: str, color: Color) -> None:
        font = ImageFont.load_default(_TEXT_PIXELS * _OVERSAMPLING)
        self._draw.text((10 * _OVERSAMPLING, 7 * _OVERSAMPLING), text, color, font)

    def finish(self) -> NDArray[np.uint8]:
        return np.array(self._image.reduce(_OVERSAMPLING))
