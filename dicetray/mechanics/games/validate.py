"""The check that a game means something: every name is known, and every formula can be read."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from dicetray.mechanics.contest.contest import MARKERS, METHODS, TIES
from dicetray.mechanics.errors import RuleError
from dicetray.mechanics.games.evaluate import COMPARISONS
from dicetray.mechanics.games.formula import Call, Formula, name_key, parse_formula
from dicetray.mechanics.games.game import INITIATIVE_RULES, Ask, Game, GameError, GameRoll, Then
from dicetray.mechanics.games.groups import fill_notation, names_in, parse_group, plain_pool
from dicetray.mechanics.games.program import TOTAL
from dicetray.mechanics.games.scope import PLACEHOLDER, TARGET
from dicetray.mechanics.games.section import Path, did_you_mean, fault
from dicetray.mechanics.initiative.draw import DRAWS
from dicetray.mechanics.notation.tree import Expression

# With every `let` and default written out, a formula stays within these.
MAX_STEPS = 2000
MAX_DEPTH = 120

_SETTINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "contest": {"method": tuple(METHODS), "marker": MARKERS, "tie": TIES},
    "countdown": {"draw": tuple(DRAWS)},
    "skill": {"skills": ("pool", "classic", "printed")},
    "door": {"doors": ("bargain", "retry")},
}
_FUNCTIONS = {
    "min": "min(a, b)",
    "max": "max(a, b)",
    "abs": "abs(a)",
    "if": "if(test, yes, no)",
    "highest": "highest(group)",
    "lowest": "lowest(group)",
    "count": "count(group >= 6)",
    "has": "has(number)",
    "is": "is(ask, option)",
}


class _Size(NamedTuple):
    """How big a formula is with its names written out, and whether it reads any dice."""

    steps: int = 1
    depth: int = 1
    reads_dice: bool = False


def validate(game: Game, text: str) -> None:
    """Raise a `GameError` for the first fault of a game that was read from this text."""
    checker = _Checker(game, text, None, {})
    for number in game.numbers:
        with checker.at("numbers", number.name):
            checker.size_of_name(number.name, 0)
    if game.hit_points_name and not game.is_number(game.hit_points_name):
        raise fault(text, ("hit_points",), "This must be one of the game's `numbers`.")
    if not all(map(game.is_number, game.one_of)):
        raise fault(text, ("one_of",), "Each must be one of the game's `numbers`.")
    for roll in game.rolls:
        if roll.halves and not any(one.wins for one in roll.outcomes):
            cause = "This needs an outcome that `wins`, for those who take half."
            raise fault(text, ("rolls", roll.name, "halves"), cause)
    for ask in game.house_asks:
        with checker.at("house", ask.name):
            _check_options(game, ask)
    for roll in game.rolls:
        _Checker(game, text, roll, checker.sizes).check_roll()
    if len(initiatives := [one for one in game.rolls if one.rule in INITIATIVE_RULES]) > 1:
        raise fault(text, ("rolls", initiatives[1].name, "rule"), "A game has one initiative.")


def _check_options(game: Game, ask: Ask) -> None:
    for _, meaning in ask.options:
        if isinstance(meaning, str) and not game.is_number(meaning):
            try:
                parse_group(meaning)
            except RuleError as error:
                known = [one.name for one in game.numbers]
                hint = did_you_mean(name_key(meaning), known) or f" {error}"
                raise RuleError(f"`{meaning}` is neither dice nor in `numbers`.{hint}") from None


class _Checker:
    """Checks one roll's formulas and names; or, with no roll, the defaults of the numbers."""

    def __init__(
        self, game: Game, text: str, roll: GameRoll | None, number_sizes: Mapping[str, _Size]
    ) -> None:
        self._game, self._text, self._number_sizes = game, text, number_sizes
        self._roll = roll or GameRoll("")
        self._in_roll = roll is not None
        self._asks = game.asks_of(roll) if roll else {}
        self._groups = dict(self._roll.dice)
        self._lets = dict(roll.lets) if roll else {one.name: one.default for one in game.numbers}
        self._lets_in_progress: list[str] = []
        self.sizes: dict[str, _Size] = {}

    @contextmanager
    def at(self, *keys: str | int) -> Iterator[None]:
        """Turn any `RuleError` that the block raises into a `GameError` at these keys."""
        try:
            yield
        except GameError:
            raise
        except RuleError as error:
            path: Path = ("rolls", self._roll.name, *keys) if self._in_roll else keys
            raise fault(self._text, path, str(error)) from None

    def check_roll(self) -> None:
        roll = self._roll
        self._check_asks()
        for name in self._lets:
            self.size_of_name(name, 0)
        for name, notation in roll.dice:
            with self.at("dice", name):
                for used in names_in(notation):
                    self._check_notation_name(used)
                self._parse_with_stand_ins(notation)
        for place, outcome in enumerate(roll.outcomes):
            with self.at("outcomes", place, "when"):
                self._size(parse_formula(outcome.when or "1"), 0)
            with self.at("outcomes", place, "then"):
                self._check_offers(outcome.then)
        with self.at("then"):
            self._check_offers(roll.then)
        with self.at("double"):
            self._check_no_dice(roll.double)
        with self.at("aim"):
            for when, words in roll.aims:
                for formula in (when, *(one or "?" for one in PLACEHOLDER.findall(words))):
                    self._check_no_dice(formula)
        self._check_rule()

    def _check_asks(self) -> None:
        roll, seen = self._roll, set()
        names = {
            "ask": [ask.name for ask in roll.asks],
            "given": [ask.name for ask in roll.given],
            "dice": list(self._groups),
            "let": list(self._lets),
        }
        for key, name in ((kind, one) for kind in names for one in names[kind]):
            with self.at(key, name):
                if name in seen:
                    raise RuleError("This roll already has something of that name.")
                seen.add(name)
                if key in ("ask", "given"):
                    _check_options(self._game, self._asks[name])
        with self.at("ask"):
            if sum(ask.kind == "dice" for ask in roll.asks) > 1:
                raise RuleError('A roll has at most one ask that is "dice".')

    def _check_rule(self) -> None:
        roll, game = self._roll, self._game
        for key, allowed in _SETTINGS.get(roll.rule, {}).items():
            ask = self._asks.get(key)
            if ask and not (ask.options and {name for name, _ in ask.options} <= set(allowed)):
                cause = f"This must be a list of options from {', '.join(allowed)}."
                raise fault(self._text, ("house", key), cause)
        for key, names in (("dp", roll.dp), ("against", roll.against)):
            with self.at(key):
                for name in names:
                    self._size_of_number(name, name)
        with self.at("keeps"):
            if roll.keeps not in ("", "any") and not game.roll(roll.keeps):
                raise RuleError('This must be "any", or the name of a roll.')
        with self.at("say"):
            for words in (roll.wording.win, roll.wording.lose, roll.wording.tie):
                if set(PLACEHOLDER.findall(words)) - {"roller", "target", "amount"}:
                    raise RuleError("Only {roller}, {target} and {amount} can be filled in.")
        with self.at("dice"):
            notation = " ".join(self._groups.values())
            if roll.rule == "sides" and not re.fullmatch(r"d[1-9]\d?", notation):
                raise RuleError('Each side throws one die, as in `dice = { die = "d6" }`.')
            if roll.rule in ("formula", "order") and not roll.dice:
                raise RuleError('A roll needs dice, as in `dice = { total = "2d6" }`.')
        with self.at("let"):
            has_total = TOTAL in self._lets or TOTAL in self._groups
            if roll.rule in ("formula", "order") and not (roll.outcomes or has_total):
                raise RuleError("A roll with no `outcomes` needs a `total`.")

    def _check_offers(self, offers: tuple[Then, ...]) -> None:
        for then in offers:
            if not (following := self._game.roll(then.roll)):
                hint = did_you_mean(then.roll, [one.name for one in self._game.rolls])
                raise RuleError(f"There is no roll called {then.roll}.{hint}")
            self._check_no_dice(then.when)
            asks = {ask.name: ask for ask in (*following.asks, *following.given)}
            for key, value in then.sets:
                if key not in asks:
                    raise RuleError(
                        f"{following.name} does not ask `{key}`.{did_you_mean(key, asks)}"
                    )
                if asks[key].is_formula(value):
                    self._check_no_dice(str(value))
                options = [name_key(name) for name, _ in asks[key].options]
                if options and name_key(str(value)) not in options:
                    raise RuleError(
                        f"`{key}` has no option {value}.{did_you_mean(str(value), options)}"
                    )

    def _check_no_dice(self, formula: str) -> None:
        if formula and self._size(parse_formula(formula), 0).reads_dice:
            raise RuleError(f"`{formula}` reads the dice, but is needed before they are thrown.")

    def _check_notation_name(self, name: str) -> None:
        if name not in self._asks and self.size_of_name(name, 0).reads_dice:
            raise RuleError(f"`{name}` reads the dice, but is needed before they are thrown.")

    def _parse_with_stand_ins(self, notation: str) -> Expression:
        """The group, parsed with stand-ins for its names. It is sound if any stand-in works."""
        errors = []
        for number in (6, 1, 2, 20):
            try:
                return parse_group(fill_notation(notation, partial(self._stand_in, number)))
            except RuleError as error:
                errors.append(error)
        raise errors[0]

    def _stand_in(self, number: int, name: str) -> int | str:
        ask = self._asks.get(name)
        return "d6" if ask and self._is_dice(ask) else number

    def _is_dice(self, ask: Ask) -> bool:
        texts = (meaning for _, meaning in ask.options if isinstance(meaning, str))
        return ask.kind == "dice" or not all(map(self._game.is_number, texts))

    def size_of_name(self, name: str, depth: int) -> _Size:
        if name in self._groups:
            return _Size(reads_dice=True)
        if name in self._lets:
            return self._size_of_let(name, depth)
        if ask := self._asks.get(name):
            if self._is_dice(ask):
                raise RuleError(f'`{name}` is dice: throw it under `dice`, as "@{name}".')
            return _Size()
        before, dot, after = name.partition(".")
        if dot and before in self._asks and self._asks[before].kind in ("dice", "choice"):
            return _Size()
        return self._size_of_number(after if before + dot == TARGET else name, name)

    def _size_of_number(self, number: str, written: str) -> _Size:
        if number in self._number_sizes:
            return self._number_sizes[number]
        if re.fullmatch(r"d\d+", written):
            raise RuleError(f"A formula cannot throw `{written}`: give it a name under `dice`.")
        known = [*self._groups, *self._lets, *self._asks, *self._number_sizes]
        if written.startswith(TARGET):
            known = [TARGET + name for name in self._number_sizes]
        hint = (
            did_you_mean(written, known) or " List it under `numbers` if it is on people's sheets."
        )
        raise RuleError(f"There is nothing called `{written.replace(' ', '_')}`.{hint}")

    def _size_of_let(self, name: str, depth: int) -> _Size:
        if name in self._lets_in_progress:
            start = self._lets_in_progress.index(name)
            circle = " → ".join((*self._lets_in_progress[start:], name))
            raise RuleError(f"`{name}` depends on itself: {circle}.")
        if name not in self.sizes:
            self._lets_in_progress.append(name)
            with self.at(*(("let", name) if self._in_roll else ("numbers", name, "default"))):
                # Looking a number up takes more of Python's stack than one operation does.
                extra = 1 if self._in_roll else 3
                size = self._size(parse_formula(self._lets[name] or "0"), depth + extra)
                self.sizes[name] = size._replace(depth=size.depth + extra)
            self._lets_in_progress.pop()
        return self.sizes[name]

    def _size(self, formula: Formula, depth: int) -> _Size:
        if depth > MAX_DEPTH:
            raise RuleError("This formula is nested too deeply.")
        if isinstance(formula, str):
            parts = [self.size_of_name(formula, depth)]
        elif isinstance(formula, Call):
            parts = [self._size(part, depth + 1) for part in self._parts_to_check(formula, depth)]
        else:
            return _Size()
        size = _Size(
            1 + sum(part.steps for part in parts),
            isinstance(formula, Call) + max((part.depth for part in parts), default=0),
            any(part.reads_dice for part in parts),
        )
        if size.steps > MAX_STEPS or size.depth > MAX_DEPTH:
            raise RuleError("With the names that it uses written out, this formula is too long.")
        return size

    def _parts_to_check(self, call: Call, depth: int) -> tuple[Formula, ...]:
        """Refuse a call that is written wrongly, and give those of its parts that are formulas."""
        match call:
            case Call("highest" | "lowest", (str(group),)):
                return (self._plain_group(group),)
            case Call("count", (Call(sign, (str(group), number)),)) if sign in COMPARISONS:
                if self._size(number, depth + 1).reads_dice:
                    raise RuleError("`count` compares each die with a number, not with dice.")
                return self._plain_group(group), number
            case Call("has", (str(name),)) if name not in (*self._groups, *self._asks):
                if not (self._in_roll and name in self._lets):
                    return () if name in self._lets else (name,)
            case Call("is", (str(name), str(word))) if name in self._asks:
                known = [name_key(option) for option, _ in self._asks[name].options]
                known += [name for name, _ in self._game.words]
                if word in known and self._asks[name].kind in ("dice", "choice"):
                    return ()
                raise RuleError(f"`{word}` is not an option of `{name}`, nor a list in `words`.")
            case Call("abs", (_,)) | Call("if", (_, _, _)) | Call("min" | "max", (_, _, *_)):
                return call.arguments
            case Call("negate", (_,)):
                return call.arguments
            case Call(sign, arguments) if sign in ("+", "*", "/", *COMPARISONS):
                return arguments
        if call.name in _FUNCTIONS:
            raise RuleError(f"`{call.name}` is written like {_FUNCTIONS[call.name]}.")
        raise RuleError(f"There is no function `{call.name}`.{did_you_mean(call.name, _FUNCTIONS)}")

    def _plain_group(self, name: str) -> str:
        if name not in self._groups:
            raise RuleError(f"`{name}` is not a group of `dice`.{did_you_mean(name, self._groups)}")
        notation = self._groups[name]
        with self.at("dice", name):
            sample = self._parse_with_stand_ins(notation)
        if not (plain_pool(sample) or re.fullmatch(r"@[\w.]+", notation.strip())):
            raise RuleError(f"Only plain dice such as 5d10 are read one by one, not {notation}.")
        return name
