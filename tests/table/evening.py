"""An evening's play with every kind of roll, which leaves no field of the state at its default."""

from dataclasses import replace
from datetime import UTC, datetime

from dicetray.mechanics import Contest, Door, Party, Pool, Skill
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.mechanics.initiative.countdown import Countdown, Entrant
from dicetray.table import edits
from dicetray.table.ledger import Delve
from dicetray.table.state import Settings
from dicetray.table.table import Table


class Loaded:
    """A source whose dice show the given faces, in turn."""

    def __init__(self, *faces):
        self._faces = iter(faces)

    def choice(self, faces):
        face = next(self._faces)
        assert face in faces
        return face

    def sample(self, bowl, chips):
        return [self.choice(bowl) for _ in range(chips)]


def loaded(table, *faces):
    table.source = Loaded(*faces)
    return table


def edit(table, change, *arguments, **parts):
    table.edit(change(table.state, *arguments, **parts))


def play_an_evening(store):
    table = Table(store, seed=1, clock=lambda: datetime(2026, 1, 2, 20, 30, tzinfo=UTC))

    def roll(*faces, **setup):
        table.set_up(**setup)
        loaded(table, *faces).roll()

    for name in ("Zoë", "Bo", "Away"):
        edit(table, edits.add_player, name)
    edit(table, edits.change_player, replace(table.state.roster[2], here=False))
    roll(17, 9, 2, 14, 5, contest=Contest(11, 4, names=("Zoë", "GM")))
    roll(5, 5, 2, contest=Contest(2, 2, method="flat", tie="coin", names=("Zoë", "Bo")))
    roll(3, 4, contest=Contest(1, 1, method="pools", names=("Zoë", "Bo")))
    table.strike(3)
    roll(6, 2, mode="skill", skill=Skill(Pool(tools=1), name="Climb"))
    roll(4, secret=True, skill=Skill(Pool(specialist=2), classic=True, printed=True))
    roll(4, mode="door")
    loaded(table, 1, 3).choose("force")
    loaded(table, 2).roll_aside(Wandering())
    parties = (Party("Zoë", 2), Party("Orcs", 1))
    edit(table, replace, countdown=Countdown("d20", (Entrant("Orcs", (12,)),)))  # to be cut short
    roll(40, 90, 70, mode="initiative", parties=parties, draw="bowl-100")
    loaded(table, 55).join(Party("Bo", 1))
    edit(table, replace, countdown=table.state.countdown.put_aside())
    edit(table, edits.drop_party, "Orcs")
    roll(2, mode="delve", dungeons=("The Pit", "Château d'If"))
    roll(6, 3, 1, mode="dice", expression="2d6!+1 sword", target=9, view="at-least")
    table.set_up(secret=True)
    edit(table, edits.save_roll, "Sword", "Zoë")
    delve = Delve(rooms=3, bounty=7).pay(table.state.present()).spend("Bo", 4)
    edit(table, replace, delve=replace(delve, rooms=2), settings=Settings("light", False, True))
    table.set_up(mode="door", door=Door(Pool(ability=1), retry=True), carry=(False, True))
    table.set_up(who="Bo", secret=True)
    table.hand_over("Bo", "The vault")
    table.turn()
    loaded(table, 5, 2, 4).roll()
    return table
