"""What the first release made of the text that today means something else.

It read a function, a repeat, and any word before a bracket as labels.
"""

import re

from dicetray.mechanics.notation.outline import repeat_sign, untagged
from dicetray.mechanics.notation.typed import Typed


def as_released(text: str) -> str:
    """Text that says in today's notation what the release understood by this.

    >>> as_released("ceil(d6/2)"), as_released("6#4d6d1")
    ('ceil:(d6/2)', '6[]#4d6d1')
    """
    typed = Typed(text)
    if sign := repeat_sign(typed.plain):
        return typed.edited((sign[1] - 1, sign[1]), "[]#")
    if word := re.match(r"[^\d(]*([^\W\d])\s*\(", untagged(typed.plain)):
        return typed.edited(word.span(1), typed.part(word.span(1)) + ":")
    return text
