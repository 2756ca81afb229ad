from ninja.errors import HttpError


class Refusal(HttpError):
    """Why a trace, replay or rewind cannot be done, for a page, the API or the command line."""
