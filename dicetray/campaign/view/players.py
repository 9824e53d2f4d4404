"""What the players may know. `players_know` alone decides it, for every screen and every text.

Their view starts from nothing, and what is public is added to it. Nothing is removed from the GM's
view, so a new field or a new kind of roll is hidden until it is added here.
"""

from dataclasses import replace
from enum import Enum, auto

from dicetray.campaign.area_damage import is_area_damage
from dicetray.campaign.inputs import members_of
from dicetray.campaign.log.check_json import to_json
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.facts import Facts
from dicetray.campaign.log.secrets import bare_entry
from dicetray.campaign.plan import plan_for
from dicetray.campaign.request import PORTAL, TABLE, Request
from dicetray.campaign.state import State
from dicetray.campaign.view.colours import side_tints
from dicetray.campaign.view.rolls import RollView, whole_view
from dicetray.campaign.view.veiled import blank_dice, veiled_rows
from dicetray.campaign.wording import sentence_of
from dicetray.mechanics import RuleError
from dicetray.mechanics.dungeon.portal import Portal
from dicetray.mechanics.games import Several
from dicetray.mechanics.initiative.draw import Latecomer
from dicetray.mechanics.proof import Proof, Row
from dicetray.mechanics.tables import TableRoll
from dicetray.mechanics.tables.statistics import without_statistics
from dicetray.mechanics.words import short_name

_SECRET, _VEILED = "The odds are secret.", "The odds are veiled."
_UNROLLED = "Only the GM sees what else could come up."


class Known(Enum):
    """How much of a roll the players may know."""

    NOTHING = auto()  # it is secret
    VERDICT = auto()  # a veiled foe is in it: they get the names, their own dice and the verdict
    RESULT = auto()  # they get the dice and what came up, but not the rows or chips that did not
    EVERYTHING = auto()


def players_know(state: State, subject: Entry | Request) -> Known:
    """The one decision of what the players may know about a stored roll, or about a request."""
    if is_secret(subject):
        return Known.NOTHING
    if any(map(state.is_veiled, _people_in(state, subject))):
        return Known.VERDICT
    return Known.RESULT if _has_hidden_outcomes(state, subject) else Known.EVERYTHING


def is_secret(subject: Entry | Request) -> bool:
    return subject.hidden if isinstance(subject, Entry) else subject.secret


def players_view(state: State, subject: Entry | Request) -> RollView:
    """What the players see of a stored roll, or of a request that is not yet rolled."""
    known = players_know(state, subject)
    if isinstance(subject, Entry):
        return _view_of_entry(state, subject, known)
    return _view_of_request(state, subject, known)


def _people_in(state: State, subject: Entry | Request) -> list[int]:
    """Those whose numbers go into a roll."""
    if isinstance(subject, Entry):
        return list(subject.sides.values())
    if not (roll := state.roll_of(subject)):
        return list(subject.people)
    members = [] if roll.rule == "sides" else members_of(state, subject)
    return [who for one in members for who in (one.roller, one.target) if who]


def _has_hidden_outcomes(state: State, subject: Entry | Request) -> bool:
    """Whether a roll's chart would give away a table's rows, the dungeons, or the foes' chips."""
    if isinstance(subject, Request):
        if roll := state.roll_of(subject):
            return roll.rule == "portal"
        kept = state.table(subject.text("table"))
        return subject.roll == PORTAL or (subject.roll == TABLE and not (kept and kept.open))
    if subject.kind == TableRoll.kind and isinstance(check := subject.check, TableRoll):
        kept = state.table(check.name)
        return not (kept and kept.open and kept.table == check.table)
    return subject.kind in (TableRoll.kind, Portal.kind, Latecomer.kind)


def _view_of_request(state: State, request: Request, known: Known) -> RollView:
    if known is Known.NOTHING:
        return RollView(Proof((Row("a", "", blank_dice("a")),)), _SECRET, blank=True)
    if known is Known.EVERYTHING:
        whole = whole_view(state, request)  # what it still lacks is for the GM to read
        return RollView(Proof(whole.proof.rows), whole.odds, whole.tints, sentence=whole.sentence)
    why_no_odds = _VEILED if known is Known.VERDICT else _UNROLLED
    try:
        plan = plan_for(state, request)
    except RuleError:  # its words may give a veiled foe's number
        return RollView(Proof(()), why_no_odds)
    if known is Known.RESULT:
        return RollView(plan.check.proof(()), why_no_odds)
    proof, tints = Proof(veiled_rows(state, plan.sides, plan.check)), side_tints(state, plan.sides)
    return RollView(proof, why_no_odds, tints, blank=True, sentence=sentence_of(state, plan))


def _view_of_entry(state: State, entry: Entry, known: Known) -> RollView:
    """No roll has its number, since a gap between two numbers would betray a secret roll."""
    seen = replace(bare_entry(entry), id=0)
    if known is Known.NOTHING:
        proof = Proof((Row("a", "", blank_dice("a")),), seen.verdict, "only the GM may look")
        return RollView(proof, _SECRET, entry=seen, blank=True)

    tints, sentence = side_tints(state, entry.sides), entry.typed_facts.sentence
    seen = replace(seen, hidden=False, stakes=entry.stakes, verdict=entry.verdict)
    if known is Known.VERDICT:
        roll, winner = entry.roll, entry.shown.proof.winner
        rows = veiled_rows(state, entry.sides, roll.check, roll.answers) if roll else ()
        seen = replace(seen, what=sentence or _names_in(state, entry))
        proof = Proof(rows, entry.verdict, _public_reason(entry), winner=winner)
        return RollView(proof, _VEILED, tints, entry=seen, blank=True, sentence=sentence)

    seen = replace(seen, who=entry.who, what=entry.what, reason=entry.reason, faces=entry.faces)
    if known is Known.RESULT:
        verdict = _public_verdict(entry)
        proof = replace(entry.shown.proof, verdict=verdict)
        return RollView(proof, _UNROLLED, tints, entry=replace(seen, verdict=verdict))

    facts = to_json(Facts(sentence=sentence, respelt=entry.typed_facts.respelt))
    seen = replace(seen, people=entry.people, facts=facts)
    seen = replace(seen, setup=entry.setup, answers=entry.answers, outcome=entry.outcome)
    return replace(whole_view(state, entry), entry=seen)


def _public_reason(entry: Entry) -> str:
    """The small line of a veiled roll: who was hit, or who takes what, and nobody's numbers."""
    if entry.roll and isinstance(check := entry.roll.check, Several):
        return check.winners_in_words(entry.roll.answers)
    asked = entry.typed_facts.request
    return entry.reason if asked and is_area_damage(asked) else ""


def _public_verdict(entry: Entry) -> str:
    """A roll's verdict. If that is a table's row, it is without any monster's numbers."""
    if entry.roll and isinstance(check := entry.roll.check, TableRoll):
        return check.public_text(entry.roll.answers)
    return without_statistics(entry.verdict)


def _names_in(state: State, entry: Entry) -> str:
    """A heading for a roll that has no sentence."""
    names = [short_name(state.characters[who].name) for who in dict.fromkeys(entry.sides.values())]
    return (" v " if len(names) == 2 else ", ").join(names)
