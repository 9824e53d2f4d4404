"""What the campaign knows about a stored roll, as typed values rather than words."""

from msgspec import Struct

from dicetray.campaign.request import Lead, Request


class Facts(Struct, frozen=True):
    """The facts of one roll. Nothing reads a roll's meaning from its wording."""

    request: Request | None = None  # what was asked for; rolls from formats 1 and 2 have none
    sentence: str = ""  # who did what to whom, with none of their numbers
    leads: tuple[Lead, ...] = ()  # the rolls that its outcome offers
    reroll: str = ""  # the name of its reroll, such as "Push", if it offers one
    answers_encounter: bool = False  # whether it is the table's roll that said what comes
    respelt: str = ""  # today's spelling of its notation, if that has changed its meaning
