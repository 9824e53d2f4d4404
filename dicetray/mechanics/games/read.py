"""The reader of a game file. It checks the file's shape, and `validate` checks its meaning."""

import re
import tomllib
from dataclasses import fields, replace

from dicetray.mechanics.games.formula import name_key
from dicetray.mechanics.games.game import (
    RULES,
    Ask,
    Game,
    GameError,
    GameOutcome,
    GameRoll,
    Then,
    Wording,
)
from dicetray.mechanics.games.section import Section
from dicetray.mechanics.games.sheet import GameNumber

MAX_BYTES = 100_000
MAX_ROLLS = 100
MAX_OUTCOMES = 30
MAX_ASKED = 1_000_000

_MOMENTS = ("fight", "dungeon", "encounter")
_PEOPLE = ("anyone", "foes", "nobody")
_GAME_KEYS = ("name", "about", "dungeon", "hit_points", "one_of", "numbers", "house", "rolls")
_WORD_KEYS = ("words", "labels", "details")
_ANY_ROLL_KEYS = ("rule", "says", "during", "by", "action", "target")
_ASK_KEYS = ("ask", "limits", "from_sheet", "stays", "once", "let")
_RULE_KEYS = {
    "formula": (
        *_ASK_KEYS,
        *("given", "dice", "double", "outcomes", "then", "reroll"),
        *("aim", "say", "wounds", "morale", "halves"),
    ),
    "contest": ("given", "dp", "against", "keeps", "then", "say", "wounds"),
    "skill": (*_ASK_KEYS, "say"),
    "door": ("let",),
    "portal": (),
    "countdown": ("let",),
    "sides": ("dice",),
    "order": ("dice", "let"),
}


def read_game(text: str, trusted: bool = False) -> Game:
    """The game that a file's text describes, or a `GameError` for its first fault.

    A `trusted` text is known to be sound, so no formula or notation is parsed until it is used.
    """
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise GameError(f"A game's file holds at most {MAX_BYTES // 1000} kB.")
    text = text.removeprefix("\ufeff")
    top = Section(text, (), _parse_toml(text))
    top.allow(*_GAME_KEYS, *_WORD_KEYS)
    rolls, numbers = top.section("rolls"), top.section("numbers")
    words, labels, details = map(top.section, _WORD_KEYS)
    name = top.required_words("name")
    if not 1 <= len(list(rolls)) <= MAX_ROLLS:
        cause = f"A game has from 1 to {MAX_ROLLS} rolls, each under a line like [rolls.Attack]."
        raise top.fault("rolls", cause)
    game = Game(
        name,
        top.words("about"),
        tuple(_read_roll(name, rolls.section(name)) for name in rolls),
        tuple(_read_number(name, numbers.section(name)) for name in numbers),
        _read_asks(top.section("house")),
        top.get("dungeon", False),
        name_key(top.words("hit_points")),
        tuple((name_key(name), tuple(map(name_key, words.names(name)))) for name in words),
        tuple((name_key(name), labels.words(name)) for name in labels),
        tuple((name_key(name), details.words(name)) for name in details),
        tuple(map(name_key, top.names("one_of"))),
    )
    if not trusted:
        from dicetray.mechanics.games.validate import validate  # start-up does not need it

        validate(game, text)
    pairs = zip(game.rolls, map(rolls.section, rolls), strict=True)
    return replace(game, rolls=tuple(_link_roll(game, roll, table) for roll, table in pairs))


def _link_roll(game: Game, roll: GameRoll, table: Section) -> GameRoll:
    """The roll, completed from the rolls that it names.

    `keeps` takes that roll's own spelling, and the roll has a target if one that follows needs it.
    """
    if kept_for := game.roll(roll.keeps):
        roll = replace(roll, keeps=kept_for.name)  # whatever case the file uses
    offers = (*roll.then, *(then for outcome in roll.outcomes for then in outcome.then))
    following = filter(None, (game.roll(then.roll) for then in offers))
    passes_on = any(then.by_target for then in offers) or any(one.has_target for one in following)
    return replace(roll, has_target=True) if passes_on and "target" not in table else roll


def _parse_toml(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError) as error:
        if not isinstance(error, tomllib.TOMLDecodeError):
            raise GameError("This is not a game file: a value is too long or too deep.") from None
        found = re.search(r"at line (\d+)", str(error))  # Python 3.11's error has no other record
        line = int(found[1]) if found else text.rstrip().count("\n") + 1
        curly = re.search("[“”‘’]", text.split("\n")[line - 1])
        hint = ' Use straight quotes ("), not curly ones.' if curly else ""
        raise GameError(f"This is not TOML: {error}.{hint}", line) from None


def _read_number(name: str, table: Section) -> GameNumber:
    table.allow("also", "default", "start", "leading", "needed_by")
    return GameNumber(
        name_key(name),
        tuple(map(name_key, table.names("also"))),
        table.formula("default"),
        table.get("start", 0) if "start" in table else None,
        table.get("leading", False),
        table.one_of("needed_by", _PEOPLE),
    )


def _read_roll(name: str, table: Section) -> GameRoll:
    rule = table.one_of("rule", RULES)
    table.allow(*_ANY_ROLL_KEYS, *_RULE_KEYS[rule])
    dice, lets = table.section("dice"), table.section("let")
    during = tuple(map(name_key, table.names("during")))
    if not set(during) <= set(_MOMENTS):
        raise table.fault("during", f"Each must be one of {', '.join(_MOMENTS)}.")
    roll = GameRoll(
        name.strip(),
        rule,
        says=table.words("says", f"rolls {name.strip()[:180]} against"),
        during=during,
        by=table.one_of("by", _PEOPLE),
        action=table.get("action", False),
        wounds=table.get("wounds", False),
        morale=table.get("morale", False),
        halves=table.get("halves", False),
        keeps=table.words("keeps"),
        reroll=table.words("reroll"),
        asks=_read_roll_asks(table),
        given=_read_asks(table.section("given")),
        dice=tuple((name_key(group), dice.formula(group)) for group in dice),
        lets=tuple((name_key(let), lets.formula(let)) for let in lets),
        double=table.formula("double"),
        outcomes=_read_outcomes(table),
        then=_read_then(table),
        aims=tuple(map(_read_aim, table.sections("aim", "text"))),
        dp=tuple(map(name_key, table.names("dp"))),
        against=tuple(map(name_key, table.names("against"))),
        wording=_read_wording(table.section("say")),
    )
    if rule == "sides" and not roll.dice:
        roll = replace(roll, dice=(("die", "d6"),))
    has_target = table.get("target", roll.wounds or rule == "contest")
    return replace(roll, has_target=has_target or _reads_target(roll))


def _reads_target(roll: GameRoll) -> bool:
    texts = [
        roll.double,
        *(text for _, text in (*roll.dice, *roll.lets)),
        *(outcome.when for outcome in roll.outcomes),
        *(str(meaning) for ask in roll.asks for _, meaning in ask.options),
    ]
    return any(re.search(r"\btarget\.", text, re.IGNORECASE) for text in texts)


def _read_asks(table: Section) -> tuple[Ask, ...]:
    return tuple(_read_ask(name, table) for name in table)


def _read_roll_asks(roll: Section) -> tuple[Ask, ...]:
    """A roll's `ask`, with what its `limits`, `from_sheet`, `stays` and `once` say of each."""
    asks = {ask.name: ask for ask in _read_asks(roll.section("ask"))}
    limits = roll.section("limits")
    for name in limits:
        ask, pair = asks.get(name_key(name)), limits[name]
        if not ask or ask.kind != "number":
            raise limits.fault(name, "Only an `ask` that is a whole number has limits.")
        is_pair = isinstance(pair, list) and [type(end) for end in pair] == [int, int]
        if not (is_pair and -MAX_ASKED <= pair[0] <= ask.default <= pair[1] <= MAX_ASKED):
            raise limits.fault(name, "This must be [lowest, highest], with the ask between them.")
        asks[ask.name] = replace(ask, low=pair[0], high=pair[1])
    for name in roll.names("from_sheet"):
        if not (ask := asks.get(name_key(name))) or ask.kind != "number":
            raise roll.fault("from_sheet", f"`{name}` is not an `ask` that is a whole number.")
        asks[ask.name] = replace(ask, from_sheet=True)
    stays, once = (set(map(name_key, roll.names(key))) for key in ("stays", "once"))
    for key, names in (("stays", stays), ("once", once)):
        if unknown := sorted(names - set(asks)):
            raise roll.fault(key, f"`{unknown[0]}` is not an `ask`.")
    if "stays" not in roll:
        stays = {ask.name for ask in asks.values() if ask.options}
    return tuple(
        replace(ask, stays=ask.name in stays, once=ask.name in once) for ask in asks.values()
    )


def _read_ask(name: str, table: Section) -> Ask:
    key, value = name_key(name), table[name]
    if isinstance(value, bool):
        return Ask(key, "switch", int(value), low=0, high=1)
    if isinstance(value, int) and abs(value) <= MAX_ASKED:
        ask = Ask(key, "number", value)
        return ask if ask.low <= value <= ask.high else replace(ask, low=-MAX_ASKED, high=MAX_ASKED)
    if value == "dice":
        return Ask(key, "dice")
    if value and isinstance(value, list):
        names = dict.fromkeys(table.names(name))
        return Ask(key, "choice", options=tuple((one, n) for n, one in enumerate(names)))
    if value and isinstance(value, dict):
        options = table.section(name)
        meanings = [
            options[one] if type(options[one]) is int else options.get(one, "") for one in options
        ]
        return Ask(key, "choice", options=tuple(zip(options, meanings, strict=True)))
    kinds = 'a whole number up to a million, true or false, "dice", or a table of options'
    raise table.fault(name, f"An ask must be {kinds}.")


def _read_outcomes(roll: Section) -> tuple[GameOutcome, ...]:
    tables = roll.sections("outcomes", "name")
    if len(tables) > MAX_OUTCOMES:
        raise roll.fault(
            "outcomes", f"A roll has at most {MAX_OUTCOMES} outcomes, not {len(tables)}."
        )
    outcomes: list[GameOutcome] = []
    for table in tables:
        table.allow("name", "when", "wins", "then")
        name, wins = table.required_words("name"), table.get("wins", False)
        if table is tables[-1] and "when" in table:
            raise table.fault("when", "The last outcome is what is left, so it has no `when`.")
        if table is not tables[-1] and "when" not in table:
            raise table.fault(None, "Each outcome but the last needs a `when`.")
        if any(one.name == name and one.wins != wins for one in outcomes):
            raise table.fault("name", f"{name} cannot both win and lose.")
        outcomes.append(GameOutcome(name, table.formula("when"), wins, _read_then(table)))
    return tuple(outcomes)


def _read_then(parent: Section) -> tuple[Then, ...]:
    offered = []
    for table in parent.sections("then", "roll"):
        table.allow("roll", "by", "when", "with")
        sets = table.section("with")
        values = [sets[key] if isinstance(sets[key], int) else sets.words(key) for key in sets]
        by_target = table.one_of("by", ("roller", "target")) == "target"
        pairs = tuple(zip(map(name_key, sets), values, strict=True))
        offered.append(Then(table.required_words("roll"), by_target, table.formula("when"), pairs))
    return tuple(offered)


def _read_aim(table: Section) -> tuple[str, str]:
    table.allow("when", "text")
    return table.formula("when"), table.required_words("text")


def _read_wording(table: Section) -> Wording:
    table.allow(*(one.name for one in fields(Wording)))
    words = {key: table.words(key) for key in table}
    # A word that is given in only one form serves for both one and many.
    for one, many in (("one", "many"), ("group_one", "group")):
        if either := words.get(one) or words.get(many):
            words = {one: either, many: either} | words
    return Wording(**words)
