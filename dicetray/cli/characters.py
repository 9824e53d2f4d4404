"""The `characters` command."""

import json
import sys
from argparse import Namespace

from dicetray.campaign.character_text import MAX_PASTE, as_line, read_characters, work_out
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.campaign.state import State
from dicetray.cli.data import apply_to_stored, campaign_file, stored_state
from dicetray.files import read_text
from dicetray.mechanics import RuleError


def run(given: Namespace) -> None:
    if given.foes and not given.add:
        raise RuleError("--foes goes with --add FILE.")
    state = _add_characters(given) if given.add else stored_state(campaign_file(given))
    for one in (*state.characters.roster(), *state.characters.foes()):
        cash, xp = state.ledger.cash(one.id), state.ledger.xp(one.id)
        if given.json:
            written = one.written().numbers
            numbers = dict(work_out(written))
            sums = {name: value for name, value in written if value != numbers.get(name)}
            fields = {"name": one.name, "foe": one.foe, "count": one.count, "numbers": numbers}
            print(json.dumps(fields | {"cash": cash, "xp": xp} | ({"sums": sums} if sums else {})))
        else:
            print(as_line(one.written()), "(foe)" if one.foe else f"({cash:,} sp, {xp:,} XP)")


def _add_characters(given: Namespace) -> State:
    written = read_characters(read_text(given.add, MAX_PASTE))
    state = apply_to_stored(given, AddCharacters(written, given.foes))
    for one in written:
        if one.left_out:
            print(f"Left out of {one.name}: {'; '.join(one.left_out)}", file=sys.stderr)
    return state
