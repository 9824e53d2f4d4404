"""The value of each name in one attempt at a roll: its asks, and both people's numbers."""

import re
from dataclasses import replace

from dicetray.mechanics.errors import RuleError, require_range
from dicetray.mechanics.games.attempt import Attempt, Person, Value
from dicetray.mechanics.games.evaluate import Simplifier
from dicetray.mechanics.games.formula import name_key, parse_formula
from dicetray.mechanics.games.game import Ask, Game, GameRoll
from dicetray.mechanics.games.groups import double_dice, fill_notation, parse_group
from dicetray.mechanics.games.sheet import MissingNumber, Sheet
from dicetray.mechanics.words import clip, short_name

TARGET = "target."
PLAIN_DICE = ("d4", "d6", "d8", "d10", "d12", "2d6")
_USUAL_DICE = "d6"  # for someone with no weapon
NO_NUMBER = "None"
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class Scope:
    """Looks names up for one attempt, and remembers in `values` each one that a formula read.

    With `assume`, what is lacking or no longer fits takes its starting value, as on the screen.
    Without it, that is refused by name.
    """

    def __init__(self, game: Game, roll: GameRoll, attempt: Attempt, assume: bool) -> None:
        self.game, self.roll, self.attempt, self.assume = game, roll, attempt, assume
        self.choices = {name_key(key): value for key, value in attempt.choices.items()}
        self.asks = game.asks_of(roll)
        self.values: dict[str, int] = {}
        own = {key: value for key, value in self.choices.items() if key not in self.asks}
        theirs = {key[len(TARGET) :]: own[key] for key in own if key.startswith(TARGET)}
        nobody = Person("GM" if roll.rule == "contest" else "the target")
        target = (attempt.target if roll.has_target else None) or nobody
        self.roller = Sheet(game.numbers, attempt.roller, own, assume=assume)
        self.target = Sheet(game.numbers, target, theirs, assume=assume, prefix=TARGET)
        self.asks = {name: self._ask_for_roller(ask) for name, ask in self.asks.items()}
        groups = [name for name, _ in roll.dice]
        self.formulas = Simplifier(self._look_up_and_note, roll.lets, groups)

    def number(self, formula: str) -> int:
        """The value of a formula that reads no dice."""
        return self.formulas.number(parse_formula(formula))

    def chosen_number(self, key: str, default: int, low: int, high: int) -> int:
        """The whole number that was chosen under this key, or else the default."""
        value = self.choices.get(key, default)
        if self.assume:
            return min(max(int(value), low), high) if isinstance(value, int) else default
        value = int(value) if isinstance(value, bool) else value
        require_range(f"`{key}`", value, low, high)
        assert isinstance(value, int)
        return value

    def _ask_for_roller(self, ask: Ask) -> Ask:
        """The ask as this roller meets it: one that is `from_sheet` is a choice of their numbers.

        Only the first such ask starts on a number. The others start on "None".
        """
        chosen = self.choices.get(ask.name)
        if not ask.from_sheet or (isinstance(chosen, int) and not self.assume):
            return ask
        ratings = self.roller.ratings().items()
        options = [(name, value) for name, value in ratings if ask.low <= value <= ask.high]
        if not options:
            return ask
        is_first = ask == next(one for one in self.roll.asks if one.from_sheet)
        options.insert(len(options) if is_first else 0, (NO_NUMBER, max(ask.low, 0)))
        return replace(ask, kind="choice", options=tuple(options), stays=True)

    def option(self, ask: Ask) -> tuple[str, int | str]:
        """The name and the meaning of the option that is in force."""
        chosen = self.choices.get(ask.name, ask.options[0][0])
        for option in ask.options:
            if name_key(str(chosen)) in (name_key(option[0]), name_key(self.game.label(option[0]))):
                return option
        if self.assume:  # someone who lacks the number that was picked rolls with none
            lacks_it = ask.from_sheet and isinstance(chosen, str)
            return (NO_NUMBER, max(ask.low, 0)) if lacks_it else ask.options[0]
        names = ", ".join(name for name, _ in ask.options)
        raise RuleError(f"`{ask.name}` must be one of {names}, not `{clip(str(chosen), 40)}`.")

    def value_in_force(self, ask: Ask) -> Value:
        """What an ask is set to, as its control shows it."""
        if ask.kind == "dice":
            return self.weapons(ask)
        if ask.kind == "choice":
            return self.option(ask)[0]
        number = self.chosen_number(ask.name, ask.default, ask.low, ask.high)
        return bool(number) if ask.kind == "switch" else number

    def setting(self, key: str, default: str) -> str:
        """The name of the option that a built-in rule is to follow, such as a contest's method."""
        ask = self.asks.get(key)
        return self.option(ask)[0] if ask and ask.options else str(self.choices.get(key, default))

    def weapons(self, ask: Ask) -> tuple[str, ...]:
        """The weapons picked for a "dice" ask. Each is one of the roller's, or else notation."""
        own, chosen = self.roller.weapons(), self.choices.get(ask.name, ())
        picked = []
        for name in chosen if isinstance(chosen, tuple) else (str(chosen),):
            if name_key(name) in own:
                picked.append(name_key(name))
            elif self._is_notation(name):
                picked.append(name)
        return tuple(picked) or (next(iter(own), _USUAL_DICE),)

    def picked(self, ask: Ask) -> str:
        """The name of the option or the weapon that is in force."""
        return self.weapons(ask)[0] if ask.kind == "dice" else self.option(ask)[0]

    def notation(self) -> tuple[str, ...]:
        """Each group's notation, with the values of its names written in."""
        groups = tuple(fill_notation(text, self._dice_or_number) for _, text in self.roll.dice)
        doubled = self.roll.double and self.number(self.roll.double)
        return tuple(map(double_dice, groups)) if doubled else groups

    def aim(self) -> str:
        """The ending of the small line, such as "against AC 13"."""
        text = next((text for when, text in self.roll.aims if not when or self.number(when)), "")
        return PLACEHOLDER.sub(lambda found: str(self.number(found[1])).replace("-", "−"), text)

    def for_each_weapon(self) -> list[Attempt]:
        """The attempt, once for each weapon that is picked."""
        ask = next((ask for ask in self.roll.asks if ask.kind == "dice"), None)
        if ask is None or not (chosen := self.choices.get(ask.name)):
            return [self.attempt]
        # An unknown name stays, so that `check_for` can refuse it.
        names = chosen if isinstance(chosen, tuple) else (str(chosen),)
        others: dict[str, Value] = {
            key: value for key, value in self.attempt.choices.items() if name_key(key) != ask.name
        }
        return [replace(self.attempt, choices=others | {ask.name: (name,)}) for name in names]

    def _is_notation(self, text: str) -> bool:
        try:
            parse_group(text)
        except RuleError as error:
            if self.assume:
                return False
            who = short_name(self.roller.person.name)
            message = f"`{clip(text, 40)}` is neither dice nor a weapon that {who} has. {error}"
            raise RuleError(message) from None
        return True

    def _look_up_and_note(self, name: str) -> int:
        self.values[name] = int(self._look_up(name))
        return self.values[name]

    def _look_up(self, name: str) -> int:
        if name.startswith("is("):
            return self._is_picked(*name[3:-1].split(","))
        if name.startswith("has("):
            sheet, own_name = self._owner_of(name[4:-1])
            return sheet.whole_number(own_name) is not None
        if (ask := self.asks.get(name)) is None:
            sheet, own_name = self._owner_of(name)
            return sheet.number(own_name)
        if not ask.options:
            return self.chosen_number(name, ask.default, ask.low, ask.high)
        meaning = self.option(ask)[1]
        return meaning if isinstance(meaning, int) else self._look_up(name_key(meaning))

    def _owner_of(self, name: str) -> tuple[Sheet, str]:
        """Whose number a name is, and its name on their sheet. `weapon.attack` is `axe attack`."""
        before, dot, after = name.partition(".")
        if not dot:
            return self.roller, name
        if before + dot == TARGET:
            return self.target, after
        return self.roller, f"{name_key(self.picked(self.asks[before]))} {after}"

    def _is_picked(self, ask: str, word: str) -> bool:
        picked = name_key(self.picked(self.asks[ask]))
        words = dict(self.game.words).get(word)
        if words is None:
            return picked == word
        return any(re.search(rf"\b{re.escape(one)}s?\b", picked) for one in words)

    def _dice_or_number(self, name: str) -> int | str:
        ask = self.asks.get(name)
        if name in dict(self.roll.lets):
            return self.formulas.number(name)
        if ask and ask.kind == "dice":
            weapon = self.picked(ask)
            if not (self.assume or self.choices.get(name) or self.roller.weapons()):
                raise MissingNumber(f"This roll needs {name}, which is dice such as d8.")
            return self.roller.weapons().get(weapon, weapon)
        if ask and ask.options and isinstance(meaning := self.option(ask)[1], str):
            if not self.game.is_number(meaning):
                return meaning
            name, ask = name_key(meaning), None
        if not ask:
            sheet, own_name = self._owner_of(name)
            if sheet.whole_number(own_name) is None and (dice := sheet.written_value(own_name)):
                self.values[name] = 0  # no formula reads it, but it shows whose dice these are
                return dice
        return self.formulas.number(name)
