"""The `characters` command."""

import json
import sys
from argparse import Namespace
from contextlib import closing

from dicetray.campaign.campaign import Campaign
from dicetray.campaign.character_text import MAX_PASTE, as_line, read_characters
from dicetray.campaign.commands.characters import AddCharacters
from dicetray.campaign.state import State
from dicetray.cli.data import open_store, stored_state, table_file
from dicetray.files import read_text
from dicetray.mechanics import RuleError


def run(given: Namespace) -> None:
    if given.foes and not given.add:
        raise RuleError("--foes goes with --add FILE.")
    state = _added(given) if given.add else stored_state(table_file(given))
    for one in (*state.characters.roster(), *state.characters.foes()):
        cash, xp = state.ledger.cash(one.id), state.ledger.xp(one.id)
        if given.json:
            numbers = {number.name: number.value for number in one.numbers}
            fields = {"name": one.name, "foe": one.foe, "count": one.count, "numbers": numbers}
            print(json.dumps(fields | {"cash": cash, "xp": xp}))
        else:
            print(as_line(one.written()), "(foe)" if one.foe else f"({cash:,} sp, {xp:,} XP)")


def _added(given: Namespace) -> State:
    written = read_characters(read_text(given.add, MAX_PASTE))
    with closing(open_store(given)) as store:
        if not store.trouble:
            Campaign(store).apply(AddCharacters(written, given.foes))
        if store.trouble:
            raise RuleError(f"Nothing was added: {store.trouble}.")
        if store.notice:
            print(store.notice, file=sys.stderr)
        for one in written:
            if one.left_out:
                print(f"Left out of {one.name}: {'; '.join(one.left_out)}", file=sys.stderr)
        return store.state
