"""Moves the lips, jaw, lids and brows of a photograph. Pixels are 32 bits each, premultiplied, with alpha on top."""

import numpy as np
from numpy.typing import NDArray

from workstation.presenter.shapes import Floats, Mouth

Pixels = NDArray[np.uint32]

# Points of MediaPipe's face mesh. Lines run from the picture's left to its right.
FOREHEAD, NOSE, CHIN, CHEEKS = 10, 2, 152, (234, 454)
UPPER_LIP = [61, 78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 291]  # inner edges
LOWER_LIP = [61, 78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308, 291]
UPPER_LIDS = [33, 246, 161, 160, 159, 158, 157, 173, 133, 362, 398, 384, 385, 386, 387, 388, 466, 263]
LOWER_LIDS = [33, 7, 163, 144, 145, 153, 154, 155, 133, 362, 382, 381, 380, 374, 373, 390, 249, 263]
BROWS = [105, 334]
TRAVEL = 0.78  # of a drawn mouth's; skin that moves further looks like rubber
_PAIRS, _BLACK = np.uint32(0x00FF00FF), 0xFF000000


def _mixed(first: Pixels, second: Pixels, share: Pixels) -> Pixels:
    """`share` is out of 256. Two channels go through each multiplication."""
    rest = 256 - share
    low = ((first & _PAIRS) * rest + (second & _PAIRS) * share) >> 8 & _PAIRS
    return low | ((first >> 8 & _PAIRS) * rest + (second >> 8 & _PAIRS) * share) & ~_PAIRS


def _ramp(values: Floats) -> Floats:
    return values.clip(0, 1)


def _line(points: Floats, x: Floats) -> Floats:
    return np.interp(x, np.maximum.accumulate(points[:, 0]), points[:, 1]).astype(np.float32)


class Face:
    def __init__(self, pixels: Pixels, landmarks: Floats) -> None:
        """`landmarks` run from 0 to 1 over the square `pixels`."""
        self._source, self.pixels = pixels, pixels.copy()
        self._points = points = landmarks.astype(np.float32) * len(pixels) - 0.5
        self._upper, self._lower = points[UPPER_LIP], points[LOWER_LIP]
        (left, left_y), (right, right_y) = self._upper[[0, -1]].tolist()
        self._own_half_width, self.slope = (right - left) / 2, (right_y - left_y) / (right - left)
        self._eyes_wide = float(points[UPPER_LIDS[-1], 0] - points[UPPER_LIDS[0], 0])
        self.unit = (self._own_half_width + 0.29 * self._eyes_wide) / 2  # a broad smile is relaxed by half
        middle = np.array([(left + right) / 2], np.float32)
        self.centre = float(middle[0]), float(self._seam(middle)[2][0])
        self.smile = (self.centre[1] - (left_y + right_y) / 2) / self.unit
        self._eyes = 0.0, 0.0

    def _seam(self, x: Floats) -> tuple[Floats, Floats, Floats]:
        """The lips' inner edges, and where they meet when shut."""
        upper, lower = _line(self._upper, x), _line(self._lower, x)
        return upper, np.maximum(upper, lower), upper + 0.3 * np.maximum(0, lower - upper)

    def _grid(self, *edges: float) -> tuple[Floats, Floats, Pixels]:
        left, top, right, bottom = np.clip(edges, 0, len(self.pixels)).astype(int)
        x, y = np.arange(left, right, dtype=np.float32), np.arange(top, bottom, dtype=np.float32)
        return x, y[:, None], self.pixels[top:bottom, left:right]

    def _sample(self, x: Floats, y: Floats) -> Pixels:
        side, flat = len(self._source), self._source.ravel()
        across, down = ((values.clip(0, side - 1.01) * 256).astype(np.uint32) for values in (x, y))
        index = ((down >> 8) * side + (across >> 8)).astype(np.intp)
        above, below = (_mixed(flat[row:].take(index), flat[row + 1 :].take(index), across & 255) for row in (0, side))
        return _mixed(above, below, down & 255)

    def speak(self, mouth: Mouth) -> Mouth:
        """Warp the lips and jaw, leaving a shaded hole between the lips. Returns `mouth` scaled to the portrait."""
        (middle, level), unit, own = self.centre, self.unit, self._own_half_width
        mouth = mouth._replace(gap=mouth.gap * (TRAVEL + 0.35 * mouth.purse), jaw=mouth.jaw * TRAVEL)
        mouth = mouth._replace(width=1 + (mouth.width - 1) * TRAVEL)
        nose, chin, reach = float(self._points[NOSE, 1]), float(self._points[CHIN, 1]), own + 1.4 * unit
        x, y, patch = self._grid(middle - reach, nose - 0.6 * unit, middle + reach, chin + 0.9 * unit)
        half, offset = unit * mouth.width, x - middle
        pull = np.interp(offset, [-reach, -half, half, reach], [0, half - own, own - half, 0]).astype(np.float32)
        upper, lower, seam = self._seam(x + pull)
        rise, fall = mouth.parting(offset / half)
        bow = (self.smile * unit) * _ramp(np.minimum(np.abs(offset) / half, (reach - np.abs(offset)) / unit)) ** 2
        seam += 0.65 * mouth.purse * (bow - 0.3 * self.smile * unit * _ramp(1.5 - np.abs(offset) / half))  # no smile
        top, bottom = seam + rise * unit, seam + fall * unit
        over, under = top - y, y - bottom
        lifted = (upper - top) * _ramp((y - nose + 0.15 * unit) / np.maximum(1, top - nose - 0.05 * unit))
        jaw = -0.7 * unit * mouth.jaw * _ramp(1 - np.square(offset / reach)) ** 2
        lip = _ramp(1.3 - under / unit)
        dropped = ((lower - bottom) * lip + jaw * (1 - lip)) * _ramp((chin + 0.9 * unit - y) / (0.75 * unit))
        near = _ramp(
            np.minimum((y - nose + 0.6 * unit) / (level - nose + 0.35 * unit), 1.35 - (y - level) / 1.5 / unit)
        )
        patch[:] = self._sample(x + pull * near, y + np.where(over > under, lifted, dropped))
        rows = slice(max(0, int(top.min() - y[0, 0]) - 1), int(bottom.max() - y[0, 0]) + 3)
        depth, soft = -np.maximum(over[rows], under[rows]), max(1, 0.045 * unit)
        hole = _ramp(depth / soft + 0.5) * (0.35 * (np.abs(offset) < 0.9 * half) + (bottom - top) / soft).clip(0, 1)
        clear, fading = np.zeros(1, np.uint32), (110 + 146 * _ramp(depth / (0.08 * unit))).astype(np.uint32)
        darker = _mixed(patch[rows], np.array([_BLACK], np.uint32), np.array([130], np.uint32))
        shadow = _mixed(darker, clear, fading)
        patch[rows] = _mixed(patch[rows], shadow, (hole * 256).astype(np.uint32))
        return mouth

    def look(self, blink: float, brows: float) -> None:
        if self._eyes == (eyes := (round(blink, 1), round(brows, 1))):
            return
        self._eyes, wide = eyes, self._eyes_wide
        lids, arches = self._points[LOWER_LIDS], self._points[BROWS]
        x, y, patch = self._grid(
            lids[0, 0] - 0.15 * wide, arches[:, 1].min() - 0.2 * wide, lids[-1, 0] + 0.15 * wide, lids[:, 1].max() + 4
        )
        upper, lower, brow = _line(self._points[UPPER_LIDS], x), _line(lids, x), _line(arches, x)
        fall = np.maximum(0, lower - upper) * eyes[0] * 1.1
        edge, crease = upper + fall, upper - 0.06 * wide
        closing = fall * _ramp((y - crease) / np.maximum(1, edge - 0.025 * wide - crease)) * _ramp(edge + 1 - y)
        sideways = _ramp(np.minimum(x - x[0], x[-1] - x) / (0.2 * wide))
        upward = _ramp(np.minimum((y - y[0]) / (0.15 * wide), (crease - y) / np.maximum(1, crease - brow)))
        patch[:] = self._sample(x, y - closing + 0.022 * wide * eyes[1] * sideways * upward)
