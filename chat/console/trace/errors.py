from ninja.errors import HttpError


class Refusal(HttpError):
    """Its message is for the operator, whether on a page, in the API or on the command line."""
