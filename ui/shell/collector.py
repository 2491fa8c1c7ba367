"""Importing this makes Python look for garbage less often, since every visitor waits while it does.

At the usual rate, a full room stops for a fifth of a second every few seconds, and the first page
loses as long again while its libraries load. What this leaves behind goes at the next sweep of
`housekeeping`, or sooner if a job needs the memory.
"""

import gc

# Python's own figure is 700, or 2,000 from 3.13. The value is not critical.
_NEW_OBJECTS_BETWEEN_LOOKS = 50_000

gc.set_threshold(_NEW_OBJECTS_BETWEEN_LOOKS)
