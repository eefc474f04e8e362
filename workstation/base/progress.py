"""How slow work reports its progress."""

from collections.abc import Callable

Progress = Callable[[float, float], None]  # how much is done, and of how much; it may raise to stop the work


def quietly(done: float, total: float) -> None:
    """For when nobody watches."""
