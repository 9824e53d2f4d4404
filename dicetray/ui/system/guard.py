"""Keeping exceptions out of Qt.

PySide 6.12 on Python 3.11 crashes in `PepException_GetArgs` when a method that Qt calls raises
an error made in C, such as a division by zero. So every class that overrides Qt's methods is
`@guarded`: an exception goes to `sys.excepthook`, and Qt gets a harmless answer.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any, TypeVar

from PySide6.QtCore import QSize

T = TypeVar("T", bound=type)

_HARMLESS = {
    "event": False,
    "eventFilter": False,
    "childCount": 0,
    "viewportEvent": False,
    "focusNextPrevChild": False,
    "sizeHint": QSize(),
    "minimumSizeHint": QSize(),
    "heightForWidth": -1,
    "rowCount": 0,
}


def overrides(cls: type) -> list[str]:
    """The methods of this class that Qt may call."""
    qt = [base for base in cls.__mro__ if base.__module__.startswith("PySide6")]
    return [
        name
        for name, member in vars(cls).items()
        if isinstance(member, FunctionType)
        and not name.startswith("_")
        and any(hasattr(base, name) for base in qt)
    ]


def guarded(cls: T) -> T:
    """Decorate a class, so that no exception leaves a method that Qt calls."""
    for name in overrides(cls):
        setattr(cls, name, _guard(getattr(cls, name)))
    return cls


def _guard(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def safely(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return _HARMLESS.get(method.__name__)

    return safely
