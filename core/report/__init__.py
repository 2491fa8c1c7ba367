"""How a result describes itself, and the HTML report that is made from such descriptions.

A result's `describe()` gives one `Section`: its sentences, charts, tables and methods. The page,
the report, the command and the notebook all draw that, so they cannot disagree.
"""

from .described import Described
from .document import CAVEAT, render
from .origin import Command, Origin
from .section import Chart, Section, Table

__all__ = ["CAVEAT", "Chart", "Command", "Described", "Origin", "Section", "Table", "render"]
