"""Files, folders, zips and tables to a `Corpus`."""

from .load import read_files, read_pasted, read_path
from .result import Reading, Skipped

__all__ = ["Reading", "Skipped", "read_files", "read_pasted", "read_path"]
