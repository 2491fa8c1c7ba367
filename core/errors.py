"""Errors whose message is a sentence for the user, shown without a traceback."""


class PubliusError(Exception):
    """Base of every error that the user can put right.

    Its message is a sentence that names the cause, and can be shown to the user as it is.

    Examples
    --------
    >>> from publius.core import Contest, PubliusError, get_case
    >>> try:
    ...     Contest(get_case("federalist").counts, "Hamilton", "Hamilton")
    ... except PubliusError as error:
    ...     print(error)
    This needs known texts by two different authors.
    """


class UnreadableError(PubliusError):
    """A file can't be turned into texts or counts."""


class TooLargeError(PubliusError):
    """The input is past a stated limit, or the job can't fit in memory."""


class NotEnoughDataError(PubliusError):
    """There are too few authors, texts or words for the question."""


class NoTextError(PubliusError):
    """The method needs running text and the corpus has only counts."""
