"""What keeps a result honest: names are no evidence, and copies share a fold."""

from .copies import duplicate_groups
from .names import mask_names, mask_table

__all__ = ["SHORT_TEXT_WORDS", "duplicate_groups", "mask_names", "mask_table"]

SHORT_TEXT_WORDS = 100
"""A text with fewer words is flagged as too short to judge well."""
