"""What every result offers in a notebook, all of it drawn from the result's own description."""

import textwrap
from typing import TYPE_CHECKING, Any

from .document import preview
from .section import Section

if TYPE_CHECKING:
    from ..charts.base import AnyChart

_MOST_REPR_CHARACTERS = 300


class Described:
    """The base of every result. A subclass writes `describe`, and gets the rest.

    A dataclass must say ``repr=False``, or it would print all its arrays instead.
    """

    def describe(self) -> Section:
        """The result as sentences, charts, tables and methods, as its page shows it."""
        raise NotImplementedError

    def chart(self, name: str | None = None, **shown: Any) -> "AnyChart":
        """One of the page's charts, without Streamlit.

        Parameters
        ----------
        name : str, optional
            Which chart. The default is the first, and a wrong name's error lists the others.
        **shown
            Passed on to `describe`.

        Returns
        -------
        altair.Chart
            A notebook displays it, and its ``save("figure.pdf")`` writes it to a file.
        """
        from ..charts.paper import for_notebook

        return for_notebook(self.describe(**shown).chart(name).build)

    def _in_short(self) -> str:
        """The answer. A result whose whole description is slow to make gives it more quickly."""
        return " ".join(self.describe().sentences)

    def __repr__(self) -> str:
        answer = textwrap.shorten(self._in_short(), _MOST_REPR_CHARACTERS)
        return f"<{type(self).__name__}: {answer}>"

    def _repr_html_(self) -> str:
        return preview(self.describe())
