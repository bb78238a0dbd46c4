"""The failures of a hosted model that a batch of requests must stop for."""

from tripdesk.errors import TripDeskError


class FinalRefusal(TripDeskError):
    """Asking again now cannot help: a bad key, an unknown model, a limit of the day or of size."""


class DayLimit(FinalRefusal):
    """The key is good, but its allowance is spent for now."""
