"""Plain types and rules, with no I/O."""

import zoneinfo

# Use the pinned `tzdata` package. The host's own copy would win, and may be years old.
zoneinfo.reset_tzpath(to=())
