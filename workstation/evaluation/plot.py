"""Lag over time, as a picture."""

import io
import math
from itertools import accumulate

from PIL import Image, ImageDraw, ImageFont

from workstation.evaluation.figures import Figures
from workstation.evaluation.standard import LIMITS
from workstation.transcript.segments import clock

WIDTH, HEIGHT = 2000, 700
LEFT, RIGHT, TOP, BOTTOM = 100, 1750, 90, 620
_GREY, _RULE = "#5a626e", "#dfe3e8"


def lags(figures: Figures) -> io.BytesIO:
    """A mark for each sentence. The two kinds differ in shape too, for a printer without colour."""
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(30)
    longest_s = max([5.5, *(wait_s for _, wait_s in figures.ets + figures.evs)])
    step_s = _step(longest_s / 7, (1, 2, 5, 10, 20, 50, 100))
    top_s = step_s * math.ceil(longest_s / step_s)

    def point(at_s: float, wait_s: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * at_s / figures.seconds, BOTTOM - (BOTTOM - TOP) * max(0, wait_s) / top_s

    def mark(name: str, x: float, y: float, size: float, colour: str) -> None:
        if name == "ETS":
            pen.circle((x, y), size, colour)
        else:
            pen.regular_polygon((x, y, 1.4 * size), 3, fill=colour)

    for wait_s in range(0, top_s + 1, step_s):
        y = point(0, wait_s)[1]
        pen.line([(LEFT, y), (RIGHT, y)], _RULE if wait_s else _GREY, 2)
        pen.text((LEFT - 14, y), f"{wait_s} s", _GREY, font, "rm")
    for at_s in range(0, int(figures.seconds) + 1, _step(figures.seconds / 8, (2, 5, 15, 30, 60, 120, 300, 900, 1800))):
        x = point(at_s, 0)[0]
        pen.line([(x, BOTTOM), (x, BOTTOM + 10)], _GREY, 2)
        pen.text((x, BOTTOM + 18), clock(at_s), _GREY, font, "mt")
    for end_s in accumulate(seconds for _, seconds in figures.talks[:-1]):
        pen.line([point(end_s, 0), point(end_s, top_s)], _RULE, 3)
    kinds = (("ETS", "text", figures.ets, "#1f5fa8", "la"), ("EVS", "voice", figures.evs, "#c2571a", "ld"))
    for index, (name, meaning, spans, colour, anchor) in enumerate(kinds):
        y = point(0, LIMITS[name].passing or 0)[1]
        for x in range(LEFT, RIGHT, 24):
            pen.line([(x, y), (x + 12, y)], colour, 3)
        pen.text((RIGHT + 14, y), f"{name} level 2", colour, font, "lm" if top_s < 25 else anchor)
        for span in spans:
            mark(name, *point(*span), 8 if len(spans) < 300 else 4, colour)
        mark(name, LEFT + 10 + 440 * index, 36, 9, colour)
        pen.text((LEFT + 34 + 440 * index, 36), f"{name}: until the {meaning}", _GREY, font, "lm")
    image.save(file := io.BytesIO(), "PNG")
    return file


def _step(least: float, steps: tuple[int, ...]) -> int:
    return next((step for step in steps if step >= least), steps[-1] * math.ceil(least / steps[-1]))
