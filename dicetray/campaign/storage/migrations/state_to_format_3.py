"""The part of the step to format 3 in which the modes' set-ups become requests and trackers.

It works on plain JSON and SQL, never on today's classes, so it holds when those change.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from dicetray.campaign.storage.migrations.old_notation import respell, respell_rolled, respell_row
from dicetray.campaign.storage.migrations.old_set_ups import SetUps

Json = Any

# What a row that is damaged, or not what its format says, can raise.
_SPOILT = (ValueError, LookupError, TypeError, AttributeError)
_MODES = ("contest", "skill", "door", "initiative", "dice", "delve", "table")
_OLD_KEYS = (
    *("mode", "secret", "habits", "saved", "winnings", "countdown", "last"),
    *("characters", "tables", "expedition"),
    *(f"setup.{mode}" for mode in _MODES),
)
_PLAYERS, _MONSTERS, _USUAL_ACTIONS = 3, 4, 3


def convert_state(connection: sqlite3.Connection) -> None:
    """Replace the rows that format 3 has changed, and give old rolls the facts that it needs."""
    rows = dict(connection.execute("SELECT key, value FROM state"))
    new: dict[str, Json] = {}

    def read(key: str, convert: Callable[[Json], Json] = lambda value: value) -> Json:
        """What `convert` makes of a row; None if the row is missing or cannot be read."""
        try:
            return convert(json.loads(rows[key])) if key in rows else None
        except _SPOILT:  # left for recovery to find, so that the loss is reported
            new[f"unreadable.{key}"] = str(rows[key])
            return None

    paid = read("ledger", lambda old: {who for one in old["lines"] for who in one["people"]})
    new.pop("unreadable.ledger", None)  # that row stays, and so reports itself
    new |= read("characters", lambda old: _characters(old["everyone"], paid or set())) or {}
    set_ups = SetUps(new.get("characters", {}).get("everyone", []))
    read("habits", set_ups.add_habits)
    for mode in _MODES:
        read(f"setup.{mode}", partial(set_ups.add, mode))
    mode = read("mode", set_ups.known_mode) or "contest"
    new |= set_ups.rows(mode, secret=bool(read("secret")))
    new["kept"] = read("saved", lambda old: list(map(set_ups.kept_roll, old)))
    new["tables"] = read("tables", lambda old: list(map(_table, old)))
    new["expedition"] = (read("expedition", _expedition) or {}) | (
        read("setup.delve", lambda old: {"portal": list(old.get("dungeons", ()))}) or {}
    )
    new["fight"] = read("setup.initiative", lambda old: _parties(old, new)) or {}
    new["fight"] |= read("countdown", lambda old: _rounds(old, connection)) or {}
    new["winnings"], secret = read("winnings", lambda old: _winnings(old, connection)) or (None, [])
    struck = [number for (number,) in connection.execute("SELECT id FROM rolls WHERE struck")]
    new["standing"] = {"struck": struck, "secret": secret}
    # A struck door can be restored, so it waits too.
    stopped = connection.execute("SELECT id FROM rolls WHERE outcome IS NULL AND struck").fetchall()
    new["waiting"] = read("waiting", lambda old: [*old, *(number for (number,) in stopped)])
    last = read(
        "last", lambda old: old and {old["roll"]: set_ups.request(old["mode"], old["setup"])}
    )
    _add_facts(connection, last or {}, set_ups)

    connection.executemany("DELETE FROM state WHERE key = ?", [(key,) for key in _OLD_KEYS])
    texts = {key: _to_json(value) for key, value in new.items() if value not in (None, {}, [])}
    connection.executemany("REPLACE INTO state VALUES (?, ?)", texts.items())


def _to_json(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


def _characters(everyone: Json, paid: set[int]) -> dict[str, Json]:
    """The characters, and the scene and the standing veil, which were parts of them."""
    foes = [one for one in everyone if one.get("foe") and one.get("listed", True)]
    veil = bool(foes) and all(one.get("veiled") for one in foes)
    bands = [
        {"who": one["id"], "standing": one.get("count", 1)} for one in foes if one.get("here", True)
    ]
    for one in everyone:
        had_a_place = one.get("foe") or one.get("numbers") or one["id"] in paid
        one["removed"] = bool(had_a_place) and not one.get("listed", True)
        one["veiled"] = None if bool(one.get("veiled")) == veil else not veil
        for number in one.get("numbers", ()):
            if isinstance(number["value"], str):
                number["value"] = respell(number["value"])
    for place, one in enumerate(foes):
        one["colour"] = place % 10
    return {"characters": {"everyone": everyone}, "veil": veil, "scene": {"bands": bands}}


def _table(kept: Json) -> Json:
    for row in kept["table"]["rows"]:
        row["cells"] = list(map(respell_row, row["cells"]))
    return kept


def _expedition(old: Json) -> Json:
    visit = {"place": old.pop("place", ""), "turn": old.pop("turn", 0)}
    return old | {"visits": [visit]}


def _parties(setup: Json, new: dict[str, Json]) -> Json:
    """Who was added to initiative or given actions, and who was left out of it."""
    fighters = setup.get("fighters", [{"who": _PLAYERS}, {"who": _MONSTERS}])
    everyone = {one["id"]: one for one in new.get("characters", {}).get("everyone", [])}
    parties = []
    for fighter in fighters:
        one, actions = everyone.get(fighter["who"], {}), fighter.get("actions", _USUAL_ACTIONS)
        has_number = any(number["name"] == "initiative" for number in one.get("numbers", ()))
        if not one.get("listed", True) or (actions != _USUAL_ACTIONS and not has_number):
            parties.append({"who": fighter["who"], "actions": actions})
            one["removed"] = False
    listed = {bool(one.get("foe")) for one in everyone.values() if one.get("listed", True)}
    absent = {_PLAYERS, _MONSTERS} - {one["who"] for one in fighters}
    left_out = [who for who in sorted(absent) if (who == _MONSTERS) not in listed]
    return {"parties": parties, "out": [*setup.get("out", ()), *left_out]}


def _rounds(countdown: Json, connection: sqlite3.Connection) -> Json:
    """The countdown and the one that it cut short, each with the roll that drew it."""
    countdowns = [one for one in (countdown, countdown and countdown.get("cut_short")) if one]
    query = """SELECT id FROM rolls WHERE instr(setup, '"initiative"') AND NOT struck
        AND json_valid(setup) AND json_extract(setup, '$.kind') = 'initiative'
        ORDER BY id DESC LIMIT 2"""
    rolls = [number for (number,) in connection.execute(query)] if countdowns else []
    rounds = [
        _round(one, roll) for one, roll in zip(countdowns, [*rolls, None, None], strict=False)
    ]
    return {"rounds": rounds[::-1]}


def _round(countdown: Json, roll: int | None) -> Json:
    places = [n for n, one in enumerate(countdown["entrants"]) if not one.get("dropped")]
    entrants = [countdown["entrants"][n] for n in places]
    taken = [
        {"entrant": places.index(one["entrant"]), "nth": one["nth"]}
        for one in countdown.get("taken", ())
        if one["entrant"] in places
    ]
    in_order = sorted(
        (-number, nth - numbers.index(number), -len(numbers), one.get("lot", 0), place, nth)
        for place, one in enumerate(entrants)
        for numbers in [one["numbers"]]
        for nth, number in enumerate(numbers)
        if {"entrant": place, "nth": nth} not in taken
    )
    acting = {"entrant": in_order[0][-2], "nth": in_order[0][-1]} if in_order else None
    drawn = {"roll": roll, "number": 1, "rule": "countdown", "draw": countdown["draw"]}
    return drawn | {"entrants": entrants, "taken": taken, "acting": acting, "game": "donjon"}


def _winnings(old: Json, connection: sqlite3.Connection) -> tuple[Json, list[int]]:
    """The lots and the contests that ended them, and which of the lots' rolls are secret."""
    (latest,) = connection.execute("SELECT max(id) FROM rolls").fetchone()
    query = "SELECT hidden AND NOT struck, hidden, outcome, people FROM rolls WHERE id = ?"
    lots, closings, secret = [], [], []
    for lot in old["lots"]:
        won_in, spent_in, ally = lot["won_in"], lot.get("spent_in"), lot.get("ally")
        if any((connection.execute(query, (spent_in,)).fetchone() or ())[:1]):
            continue  # a secret contest spent them, as it no longer would
        _, hidden, outcome, people = connection.execute(query, (won_in,)).fetchone() or [0] * 4
        successes = lot["successes"]
        if hidden and int(outcome) and json.loads(people)["ab"[int(outcome) < 0]] == lot["owner"]:
            successes = abs(int(outcome))  # its lot was left empty until it was revealed
            secret.append(won_in)
        if successes:
            given_after = (spent_in - 1 if spent_in else latest or 0) if ally else 0
            kept = {key: lot[key] for key in ("owner", "won_in", "use", "ally") if key in lot}
            lots.append(kept | {"successes": successes, "given_after": given_after})
            closings += [{"roll": spent_in, "holder": ally or lot["owner"]}] * bool(spent_in)
    return {"lots": lots, "closings": closings}, secret


def _add_facts(connection: sqlite3.Connection, requests: dict[int, Json], set_ups: SetUps) -> None:
    """Give typed facts to the rolls whose meaning was in their words, or in a mode."""

    @cache
    def facts_of(setup: bytes, what: bytes, stakes: bytes, waits: bool) -> Json:
        with suppress(*_SPOILT):
            check = json.loads(setup)
            if check["kind"] == "dice":
                respelt = respell_rolled(check["text"], what.decode())
                return {"respelt": respelt} if respelt != check["text"] else {}
            if check["kind"] == "table" and stakes == b"Encounter":
                return {"answers_encounter": True}
            if check["kind"] == "door" and waits:
                return {"request": set_ups.request("door", check)}
        return {}

    query = f"""SELECT id, CAST(setup AS BLOB), CAST(what AS BLOB), CAST(stakes AS BLOB),
        outcome IS NULL FROM rolls
        WHERE instr(setup, '"dice"') OR outcome IS NULL OR id = {int(next(iter(requests), 0))}"""
    updates = []
    for number, *row in connection.execute(query).fetchall():
        facts = {"request": requests[number]} if number in requests else {}
        # The last roll may have been made aside, with another mode's set-up on the screen.
        if facts and not set_ups.could_roll(facts["request"], row[0]):
            facts = {}
        if facts := facts | facts_of(*row):
            updates.append((_to_json(facts), number))
    connection.executemany("UPDATE rolls SET facts = ? WHERE id = ?", updates)
