"""What happened on one night, in a few lines."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from dicetray.campaign.characters import MONSTERS, Characters
from dicetray.campaign.ledger import Line
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.nights.luck import Luck, Tally, luck_of, tallies
from dicetray.campaign.nights.night import Night
from dicetray.campaign.state import State
from dicetray.campaign.view.players import Known, players_know
from dicetray.mechanics import Door
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.words import clipped, count, named, percent

_RAREST = 3
_WORTH_TELLING = Fraction(1, 8)


@dataclass(frozen=True)
class Recap:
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
    fair = [one for one in entries if one.id not in left_out]
    lines = [line for line in state.ledger.lines if line.time and night.holds(line.time)]
    turns = sum(one.turns for one in state.expedition.diary if night.holds(one.time))
    places = (one.verdict for one in entries if one.kind == Portal.kind)
    luck = luck_of(fair, characters, veiled)
    story = (
        *_who(entries, lines, state),
        ("Where", _listed(map(named, dict.fromkeys(places)))),
        ("Turns", (str(turns),) if turns else ()),
        ("Doors", _doors(entries)),
        ("Encounters", _encounters(entries)),
        ("Pay", tuple(line.words(characters) for line in lines if line.each >= 0)),
        ("XP", _xp(lines, characters)),
        ("Least likely", _rarest(fair)),
        ("Luck", tuple(one.words() for one in luck)),
    )
    return Recap(night, len(entries), tuple(part for part in story if part[1]), luck, tallies(fair))


def _listed(words: Iterable[str]) -> tuple[str, ...]:
    return (line,) if (line := ", ".join(words)) else ()


def _who(
    entries: list[Entry], lines: list[Line], state: State
) -> list[tuple[str, tuple[str, ...]]]:
    seen = [who for one in entries for who in one.sides.values()]
    seen += [who for line in lines for who in line.people]
    people = [state.characters[who] for who in dict.fromkeys(seen)]
    # Someone who has since left the roster is still known by their purse.
    came = [one for one in people if (one.listed and not one.foe) or state.ledger.knows(one.id)]
    others = [one for one in people if one not in came and (one.listed or one.id > MONSTERS)]
    return [
        (heading, _listed(named(one.name) for one in them))
        for heading, them in (("Who came", came), ("Also in play", others))
    ]


def _doors(entries: list[Entry]) -> tuple[str, ...]:
    ends: Counter[str] = Counter()
    for entry in (one for one in entries if one.kind == Door.kind):
        recorded = entry.recorded
        choices = recorded.get("choices", [])
        stuck = (
            entry.outcome is None
            or "leave" in choices
            or ("force" not in choices and entry.is_encounter())
        )
        ends["left shut" if stuck else "forced" if "force" in choices else "opened quietly"] += 1
    return _listed(f"{many} {end}" for end, many in ends.most_common())


def _encounters(entries: list[Entry]) -> tuple[str, ...]:
    met = sum(one.is_encounter() for one in entries)
    told = "; ".join(clipped(one.verdict, 60) for one in entries if one.known.answers_encounter)
    return (f"{met} ({told})" if told else str(met),) if met else ()


def _xp(lines: list[Line], characters: Characters) -> tuple[str, ...]:
    spent: Counter[int] = Counter()
    for line in lines:
        if line.each < 0:
            spent[line.people[0]] -= line.each
    return _listed(f"{named(characters[who].name)} {xp:,}" for who, xp in spent.items())


def _rarest(entries: list[Entry]) -> tuple[str, ...]:
    chances = ((chance, entry) for entry in entries if (chance := _as_extreme(entry)))
    rare = sorted((pair for pair in chances if pair[0] <= _WORTH_TELLING), key=lambda pair: pair[0])
    return tuple(
        f"{entry.verdict} ({entry.heading()}): {percent(chance, 1)}"
        for chance, entry in rare[:_RAREST]
    )


def _as_extreme(entry: Entry) -> Fraction | None:
    """The chance of a result at least this far out. Where every result is rare, none is a story."""
    if not (entry.check and entry.check.has_extremes):
        return None
    shown, check = entry.shown, entry.roll.check if entry.roll and not entry.picture else None
    forecast = shown.forecast or (check.forecast() if check and not check.slow() else None)
    bars = (bar for bar in forecast.bars if shown.settled in bar.outcomes) if forecast else ()
    for bar in bars:
        return min((tail for tail in (bar.at_least, bar.at_most) if tail), default=bar.chance)
    return None
