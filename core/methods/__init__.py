"""Ways to rank the candidates, one file each. Pages, commands and Python offer all listed here."""

from .base import Method
from .blend import Blend
from .delta import Delta
from .distances import MEASURES

AUTO = "auto"
METHODS: dict[str, Method] = {
    AUTO: Blend("Automatic blend"),
    **{name: Delta(measure.title, measure=measure) for name, measure in MEASURES.items()},
}
