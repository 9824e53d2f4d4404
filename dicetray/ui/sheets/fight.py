"""The fight: who is in it, and the ways to run it that are seldom needed."""

from functools import partial
from itertools import count

from PySide6.QtWidgets import QWidget

from dicetray.campaign.change import Part
from dicetray.campaign.character_text import MAX_COUNT
from dicetray.campaign.characters import Character
from dicetray.campaign.commands.characters import SetStanding
from dicetray.campaign.commands.fighting import (
    DropOut,
    EndFight,
    Join,
    NewRound,
    SetActions,
    StepBack,
)
from dicetray.campaign.inputs import actions_of
from dicetray.campaign.rounds import count_of, parties_of
from dicetray.mechanics.steps import MAX_DICE
from dicetray.mechanics.words import clip
from dicetray.ui.link import Link
from dicetray.ui.sheets.people import people_buttons
from dicetray.ui.sheets.sheet import Sheet, heading, submit
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.field import Field
from dicetray.ui.widgets.label import Label
from dicetray.ui.widgets.layouts import Flow, row
from dicetray.ui.widgets.pickers import Stepper


class FightSheet(Sheet):
    """Each party, with its actions, its number and its way out."""

    PAGE = 12

    def __init__(self, link: Link) -> None:
        super().__init__(link, "The fight")

    def top(self) -> list[QWidget]:
        link = self.link
        buttons = [Button("Add a party", lambda: JoinSheet(link).open(), key="J")]
        if count_of(link.state()):
            commands = {
                "Back one action": StepBack(),
                "New round": NewRound(),
                "End the fight": EndFight(),
            }
            buttons += [
                Button(words, self.then_close(partial(link.send, command)))
                for words, command in commands.items()
            ]
        return [Flow(*buttons)]

    def body(self) -> list[QWidget]:
        return self.paged(parties_of(self.link.state()), self._line)

    def _line(self, who: int) -> QWidget:
        link, state = self.link, self.link.state()
        name, game, fight = state.characters[who].name, state.game(), count_of(state)
        parts: list[QWidget] = [Label(clip(name), 1.1, "bold")]
        if fight and not fight.has(who):
            parts.append(Button("Join now", self.then_close(partial(link.send, Join(name)))))
        if band := state.scene.band(who):
            parts.append(
                self._stepper("How many", band.standing, MAX_COUNT, partial(SetStanding, who))
            )
        if game and game.initiative_or_default.rule == "countdown":
            parts.append(
                self._stepper("Actions", actions_of(state, who), MAX_DICE, partial(SetActions, who))
            )
        return row(
            *parts, Button("Take out", partial(self._take_out, who), name=f"Take {name} out")
        )

    def _stepper(
        self, label: str, value: int, most: int, command: partial[SetStanding] | partial[SetActions]
    ) -> Stepper:
        def change(number: int) -> bool:
            if changed := self.link.send(command(number)):
                stepper.display(number)
            return changed

        stepper = Stepper(label, (1, most), change, self.link.say)
        stepper.display(value)
        return stepper

    def _take_out(self, who: int) -> None:
        self.link.send(DropOut(who))
        self.rebuild()


class JoinSheet(Sheet):
    """Who joins initiative."""

    SHOWS = Part.FIGHT | Part.SCENE

    def __init__(self, link: Link) -> None:
        super().__init__(link, "Add a party")
        self.name = Field("Party's name", "Another name")

    def body(self) -> list[QWidget]:
        state = self.link.state()
        parties, characters = parties_of(state), state.characters
        monster = next(
            f"Monster {n}" for n in count(1) if not _has_fought(self.link, f"Monster {n}")
        )
        out = [characters[who] for who in state.fight.out if characters[who].is_stand_in]
        free = [
            one
            for one in (*characters.present(), *characters.foes(), *out)
            if one.id not in parties
        ]
        return [
            heading("Tap who joins. In mid-round they get their numbers at once."),
            people_buttons(
                [*free, Character(0, monster, listed=False)], lambda one: self._join(one.name)
            ),
        ]

    def foot(self) -> list[QWidget]:
        return [row(self.name, submit("Add", lambda: self._join(self.name.text()), self.name))]

    def _join(self, name: str) -> None:
        in_fight = count_of(self.link.state())
        if self.link.send(Join(name)):
            self.name.clear()
            if in_fight:  # they have drawn, and that should be seen
                self.dismiss()


def _has_fought(link: Link, name: str) -> bool:
    state = link.state()
    entrants = (one.who for round_ in state.fight.rounds for one in round_.entrants)
    found = state.characters.find(name)
    return found is not None and found.id in {*parties_of(state), *entrants}
