"""How a result describes itself, and the HTML report that is made from such descriptions.

A result's `describe()` gives one `Section`: its sentences, charts, tables and methods. Everything
that shows the result draws that one object, so no two displays can disagree.
"""

from .described import Described
from .document import CAVEAT, render
from .origin import Command, Origin
from .section import Chart, Section, Table

__all__ = ["CAVEAT", "Chart", "Command", "Described", "Origin", "Section", "Table", "render"]
