"""The `recap` command."""

import json
from argparse import Namespace

from dicetray.campaign.nights.night import nights
from dicetray.campaign.nights.recap import recap
from dicetray.cli.data import campaign_file, stored_entries, stored_state
from dicetray.mechanics import RuleError


def run(given: Namespace) -> None:
    path = campaign_file(given)
    state, found = stored_state(path), False
    for night in nights(stored_entries(path)):
        if given.night not in (None, night.date):
            continue
        story = recap(night, state, for_players=not given.json)
        if given.json:
            luck = [
                {
                    "name": one.name,
                    "contests": len(one.trials),
                    "won": one.won,
                    "expected": str(one.expected),
                }
                for one in (person.in_contests() for person in story.luck)
                if one.trials
            ]
            print(json.dumps({"night": night.date.isoformat(), "rolls": story.rolls, "luck": luck}))
        else:
            print(f"\n{story.text()}" if found else story.text())
        found = True
    if given.night and not found:
        raise RuleError(f"No night began on {given.night}.")
