"""Attribution among hundreds or thousands of candidates, with "Don't know".

`load_index(path).using("koppel")` switches method. Leave `precision` out of `Index.attribute`
unless the user chose one, so that "koppel" follows the paper's own rule.
"""

from .index import Index, build_index
from .storage import is_index, load_index, save_index
from .trials import INDEX_METHODS

__all__ = ["INDEX_METHODS", "Index", "build_index", "is_index", "load_index", "save_index"]
