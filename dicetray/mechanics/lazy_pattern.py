"""Regular expressions that are compiled when they are first used.

The readers of pasted text have over a hundred, and compiling them all would slow every start.
"""

import re
from typing import Any, cast


class _Uncompiled:
    """Stands in for a compiled pattern, and takes each attribute from it when first asked."""

    def __init__(self, text: str, flags: int) -> None:
        self.pattern, self._flags = text, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(re.compile(self.pattern, self._flags), name))
        return found


def lazy_pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """A stand-in for `re.compile(text, flags)`, which compiles it when it is first used."""
    return cast(re.Pattern[str], _Uncompiled(text, flags))
