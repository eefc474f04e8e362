"""The one exception that users are meant to read."""

from workstation.base.messages import tr


class WorkstationError(Exception):
    """A failure whose message is a single line that names the cause and, if there is one, the remedy."""

    def __init__(self, template: str, /, **values: object) -> None:
        """The message is translated here, as by `tr`."""
        super().__init__(tr(template, **values))
