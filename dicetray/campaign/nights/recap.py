"""What happened on one night, in a few lines."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from heapq import nsmallest

from msgspec import Struct

from dicetray.campaign.characters import MONSTERS, Characters
from dicetray.campaign.ledger import Line
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.nights.chances import rarity_of
from dicetray.campaign.nights.luck import Luck, luck_of
from dicetray.campaign.nights.night import Night
from dicetray.campaign.nights.tallies import Tally, tallies
from dicetray.campaign.state import State
from dicetray.campaign.view.players import Known, players_know, players_view
from dicetray.mechanics import Door
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.games import GameDoor
from dicetray.mechanics.tables import TableRoll
from dicetray.mechanics.words import clip, count, percent, short_name

_RAREST = 3
_WORTH_TELLING = Fraction(1, 8)


class Recap(Struct, frozen=True):
    """A night's story, as headings with their lines, and the figures behind its luck."""

    night: Night
    rolls: int
    story: tuple[tuple[str, tuple[str, ...]], ...]
    luck: list[Luck]
    tallies: list[Tally]

    @property
    def title(self) -> str:
        return f"{self.night.name} · {count(self.rolls, 'roll')}"

    def text(self) -> str:
        """All of it as plain text, for a chat."""
        parts = (*self.story, ("Dice", tuple(one.words() for one in self.tallies)))
        lines = (
            f"{heading}: {told[0]}" if len(told) == 1 else "\n- ".join((f"{heading}:", *told))
            for heading, told in parts
            if told
        )
        return "\n".join((self.title, *lines))


def recap(night: Night, state: State, for_players: bool) -> Recap:
    """A night's story, without struck and secret rolls. The players' has no veiled foe's odds."""
    characters = state.characters
    known = [(one, players_know(state, one)) for one in night.entries if not one.struck]
    entries = [one for one, much in known if much is not Known.NOTHING]
    veiled = [one for one, much in known if much is Known.VERDICT and for_players]
    left_out = {one.id for one in veiled}
    with_odds = [one for one in entries if one.id not in left_out]
    lines = [line for line in state.ledger.lines if line.time and night.holds(line.time)]
    turns = sum(one.turns for one in state.expedition.diary if night.holds(one.time))
    places = (one.verdict for one in entries if one.kind == Portal.kind)
    luck = luck_of(with_odds, characters, veiled)
    story = (
        *_people(entries, lines, state),
        ("Where", _one_line(map(short_name, dict.fromkeys(places)))),
        ("Turns", (str(turns),) if turns else ()),
        ("Doors", _doors(entries)),
        ("Encounters", _encounters(entries, state)),
        ("Pay", tuple(line.words(characters) for line in lines if line.each >= 0)),
        ("XP", _xp(lines, characters)),
        ("Least likely", _rarest(with_odds)),
        ("Luck", tuple(one.words() for one in luck)),
    )
    return Recap(
        night, len(entries), tuple(part for part in story if part[1]), luck, tallies(with_odds)
    )


def _one_line(words: Iterable[str]) -> tuple[str, ...]:
    """The words as one line of a story, or no line if there are none."""
    return (line,) if (line := ", ".join(words)) else ()


def _people(
    entries: list[Entry], lines: list[Line], state: State
) -> list[tuple[str, tuple[str, ...]]]:
    seen = [who for one in entries for who in one.sides.values()]
    seen += [who for line in lines for who in line.people]
    people = [state.characters[who] for who in dict.fromkeys(seen)]
    # Someone who has since left the roster is still known by their purse.
    came = [one for one in people if (one.listed and not one.foe) or state.ledger.knows(one.id)]
    others = [one for one in people if one not in came and (one.listed or one.id > MONSTERS)]
    return [
        (heading, _one_line(short_name(one.name) for one in them))
        for heading, them in (("Who came", came), ("Also in play", others))
    ]


def _doors(entries: list[Entry]) -> tuple[str, ...]:
    ends: Counter[str] = Counter()
    for entry in (one for one in entries if one.kind in (Door.kind, GameDoor.kind)):
        recorded = entry.face_record
        choices = recorded.get("choices", [])
        stuck = (
            entry.outcome is None
            or "leave" in choices
            or ("force" not in choices and entry.is_encounter())
        )
        ends["left shut" if stuck else "forced" if "force" in choices else "opened quietly"] += 1
    return _one_line(f"{many} {end}" for end, many in ends.most_common())


def _encounters(entries: list[Entry], state: State) -> tuple[str, ...]:
    met = sum(one.is_encounter() for one in entries)
    tables = (one for one in entries if one.kind == TableRoll.kind)
    seen = (players_view(state, one).proof for one in tables if one.typed_facts.answers_encounter)
    told = "; ".join(clip(proof.verdict, 60) for proof in seen)
    return (f"{met} ({told})" if told else str(met),) if met else ()


def _xp(lines: list[Line], characters: Characters) -> tuple[str, ...]:
    spent: Counter[int] = Counter()
    for line in lines:
        if line.each < 0:
            spent[line.people[0]] -= line.each
    return _one_line(f"{short_name(characters[who].name)} {xp:,}" for who, xp in spent.items())


def _rarest(entries: list[Entry]) -> tuple[str, ...]:
    chances = ((chance, entry) for entry in entries if (chance := rarity_of(entry)))
    rarest = nsmallest(_RAREST, chances, key=lambda pair: float(pair[0]))
    return tuple(
        f"{entry.verdict} ({entry.heading()}): {percent(chance, 1)}"
        for chance, entry in rarest
        if chance <= _WORTH_TELLING
    )
