"""The limits on what pages may ask of the laptop. A pair is a rate: a count, and the seconds it is counted over."""

from typing import Literal

Role = Literal["listener", "obs", "boothmate"]
PLACES: dict[Role, int] = {"listener": 500, "obs": 8, "boothmate": 4}  # apart, so that a full hall locks nobody out
CONNECTIONS = 900  # of any kind, pages that are loading included
NEW_CONNECTIONS = 1200, 10.0  # from one address, which may be a router with the whole hall behind it
PAGE_LOAD_S = 15  # for a connection to fetch a page or become a WebSocket
PING_S = 20  # between pings, and for the answer
SEND_BUFFER_BYTES = 32_768  # the system would otherwise queue minutes of stale voice for a slow phone
MESSAGE_BYTES = 8_192
MESSAGES = 40, 10.0  # from one page
BYTES = 65_536, 10.0
TYPED_CHARACTERS = 300
TYPED_EACH = 6, 60.0
TYPED_IN_ALL = 60, 60.0
TYPED_WAITING = 8
CORRECTION_CHARACTERS = 1_000
NOTE_CHARACTERS = 200
NOTES_KEPT = 20
AFTER_THE_END_S = 600  # for phones to catch up; later changes in the library would not reach them
PAGE = 200  # captions in one message; older ones are fetched by scrolling back
CLIPS_WAITING = 3  # for one phone; older ones are dropped


class Allowance:
    """A token bucket: `amount` at once, and as much again every `seconds`."""

    def __init__(self, amount: int, seconds: float) -> None:
        self._amount, self._seconds = amount, seconds
        self._left, self._at_s = float(amount), float("-inf")

    def take(self, now_s: float, cost: int = 1) -> bool:
        self._left = min(self._amount, self._left + (now_s - self._at_s) * self._amount / self._seconds)
        self._at_s = now_s
        if cost > self._left:
            return False
        self._left -= cost
        return True
