"""The one exception that users are meant to read."""


class WorkstationError(Exception):
    """A failure whose message is a single line that names the cause and, if there is one, the remedy."""
