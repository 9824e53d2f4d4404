"""The sheet in which one of the GM's own games is pasted, copied or edited."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QSizePolicy, QWidget

from dicetray.campaign.commands.games import ForgetGame, KeepGame, PlayGame
from dicetray.campaign.games import OwnGame, key_for
from dicetray.campaign.inputs import inputs_of
from dicetray.campaign.new_requests import request_for
from dicetray.campaign.plan import plan_for
from dicetray.campaign.state import State
from dicetray.campaign.view.colours import side_tints
from dicetray.mechanics import RuleError
from dicetray.mechanics.forecast import Forecast
from dicetray.mechanics.games import GameError, Input, read_game
from dicetray.mechanics.words import clip, count, short_name
from dicetray.odds_worker import forecast_job
from dicetray.ui.charts.odds_pane import OddsPane
from dicetray.ui.link import Link
from dicetray.ui.odds_source import WORKING
from dicetray.ui.sheets.paste import PasteSheet
from dicetray.ui.sheets.sheet import note
from dicetray.ui.style.side_colours import side_colours
from dicetray.ui.widgets.button import Button
from dicetray.ui.widgets.layouts import column, row
from dicetray.ui.widgets.shelf import Item, Shelf

_EXAMPLE = """name = "Our game"

[rolls.Move]
ask = { stat = 0 }
dice = { pair = "2d6" }
let = { total = "pair + stat" }
outcomes = [
  { name = "Yes", when = "total >= 8", wins = true },
  { name = "No" },
]

Help has a page on games, with more examples."""
_HINT = "Type, paste or drop a game's file. The odds of each roll will be shown here."
_DRAFT = "draft"  # the game's key in the preview's own campaign


class GamePasteSheet(PasteSheet):
    """A game's text, beside the bars of its rolls. `editing` is the key of the game to replace."""

    WIDTH = 80
    FILES = "Games (*.toml)"
    SHARES = (3, 2)

    def __init__(
        self, link: Link, title: str = "Add a game", text: str = "", editing: str = ""
    ) -> None:
        super().__init__(link, title, _EXAMPLE, text)
        self._editing, self._roll = editing, ""
        self._trial: State | None = None  # a campaign that has only this game, if it can be read
        self._roll_names: Sequence[str] = ()
        self._no_odds = _HINT
        self.rolls, self.odds, self.inputs = Shelf(), OddsPane(controls=False), note("")
        self.odds.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.odds.load_chart()
        self.save = Button("Save as a file", self._save)
        link.odds.came.connect(self._show_odds)

    def source(self) -> QWidget:
        return self.text

    def preview(self) -> QWidget:
        preview = column(self.rolls, self.odds, self.inputs)
        preview.setContentsMargins(8, 0, 0, 0)
        return preview

    def foot(self) -> list[QWidget]:
        (buttons,) = super().foot()
        remove = self.then_close(partial(self.link.send, ForgetGame(self._editing)))
        return [row(*[Button("Remove", remove)] * bool(self._editing), self.save, buttons)]

    def read(self, text: str) -> tuple[str, list[str]]:
        try:
            game = read_game(text)
        except GameError as fault:
            # The cause can be long, so it goes where there is room for it.
            self._no_odds = str(fault)
            summary = f"A fault in line {fault.line}" if fault.line else "This cannot be read"
            raise GameError(summary, fault.line) from fault
        self._trial = State(games=(OwnGame(_DRAFT, text),))
        rolls = [roll.name for roll in game.rolls]
        return f"{short_name(game.name)}: {count(len(rolls), 'roll')}", rolls

    def line_of(self, fault: RuleError) -> int | None:
        return fault.line if isinstance(fault, GameError) else None

    def keep(self, text: str) -> bool:
        command = KeepGame(text, self._editing)
        key = command.key(self.link.state().games)
        if kept := self.link.send(command):
            self.link.send(PlayGame(key))
            self.dismiss()
        return kept

    def show_reading(self, lines: Sequence[str]) -> None:
        if not self.text.toPlainText().strip():
            self._no_odds = _HINT
        if not lines:
            self._trial = None
        self._roll_names = lines
        self.save.set_enabled(bool(lines))
        self.show_roll(lines[0] if lines and self._roll not in lines else self._roll)

    def show_roll(self, roll: str) -> None:
        """Preview one of the game's rolls."""
        self._roll = roll
        self.rolls.display(
            [
                Item(name, name, partial(self.show_roll, name), lit=name == roll)
                for name in self._roll_names
            ]
        )
        self._show_odds()

    def _show_odds(self) -> None:
        """Show the chosen roll as it is before anything is set, for people with no numbers."""
        shown: Forecast | str = self._no_odds
        inputs, sides = [], {}
        if trial := self._trial:
            first = trial.request
            request = request_for(trial, _DRAFT, self._roll, first.rollers, first.targets)
            inputs = inputs_of(trial, request)
            try:
                plan = plan_for(trial, request)
                answer, sides = self.link.odds.later(forecast_job(plan.odds)), plan.sides
            except RuleError as fault:
                answer = fault
            shown = answer if isinstance(answer, Forecast) else str(answer or WORKING)
        colours = side_colours(side_tints(trial or State(), sides))
        self.odds.display(shown, "exactly", colours, None, glide=False)
        self.inputs.setText(clip(" · ".join(map(_setting_in_words, inputs)), 140))

    def _save(self) -> None:
        """Write the text to a file. The dialog asks before it names one that is already there."""
        text = self.text.toPlainText()
        suggested = Path.home() / f"{key_for(read_game(text).name)}.toml"
        path, _ = QFileDialog.getSaveFileName(self, "Save the game", str(suggested), self.FILES)
        if not path:
            return
        try:
            self.link.save_text(text, Path(path))
        except OSError as error:
            self.link.say(f"Cannot write {path}: {error.strerror}.")
        else:
            self.link.say(f"Saved to {path}")


def _setting_in_words(setting: Input) -> str:
    if setting.kind == "switch":
        return f"{setting.label} {'on' if setting.value else 'off'}"
    if setting.kind == "sum":
        return f"{setting.label} {setting.total} DP"
    picked = setting.value if isinstance(setting.value, tuple) else (setting.value,)
    labels = [option.label for option in setting.options if option.key in picked]
    return f"{setting.label} {', '.join(labels) or setting.value}"
