"""Who wrote with whom, where no text's author is known."""

from .result import Grouping, can_pool, group, megabytes_needed

__all__ = ["Grouping", "can_pool", "group", "megabytes_needed"]
