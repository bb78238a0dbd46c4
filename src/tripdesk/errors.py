"""The exceptions that Trip Desk raises on purpose."""


class TripDeskError(Exception):
    """A problem that the user can fix. The message names the cause and what to do."""

    def _render_traceback_(self) -> list[str]:
        """Have IPython show the message alone: our stack frames would not help."""
        return [str(self)]


class DownloadFailed(TripDeskError):
    """The embedding model is not on this machine, and could not be fetched."""
