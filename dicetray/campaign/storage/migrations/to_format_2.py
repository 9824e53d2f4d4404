"""Format 1 to format 2: names become ids.

A step works on plain JSON and SQL, never on today's classes, so it holds when those change.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dicetray.campaign.storage.migrations import format_1

Json = Any
# In the order of their fields in `Entry`.
_NEW_COLUMNS = (
    "roller INTEGER",
    "people TEXT NOT NULL DEFAULT '{}'",
    "picture BLOB",
)
# What a row that is damaged, or not what its format says, can raise.
_SPOILT = (ValueError, LookupError, TypeError, AttributeError)
_STAND_INS = ("Player", "GM", "Players", "Monsters")


class _People:
    """Everyone met so far. Case tells names apart, as it did in format 1, so nobody is lost."""

    def __init__(self) -> None:
        self.by_name: dict[str, Json] = {}
        for name in _STAND_INS:
            self.id(name)

    def id(self, name: str) -> int | None:
        if not isinstance(name, str):
            raise TypeError(name)
        if name and name not in self.by_name:
            self.by_name[name] = {"id": len(self.by_name) + 1, "name": name, "listed": False}
        return self.by_name[name]["id"] if name else None

    def enlist(self, roster: Json) -> dict[str, Json]:
        """Put the roster's players on the list. Their row is made last, so none is returned."""
        for player in roster:
            name, here = player["name"], bool(player.get("here", True))
            listing = {"colour": int(player["colour"]), "here": here, "listed": True}
            self.id(name)
            self.by_name[name] = self.by_name.pop(name) | listing  # moved, to keep their order
        return {}


def upgrade(connection: sqlite3.Connection) -> None:
    for column in _NEW_COLUMNS:
        connection.execute(f"ALTER TABLE rolls ADD COLUMN {column}")
    rows, people = dict(connection.execute("SELECT key, value FROM state")), _People()
    new: dict[str, Json] = {}

    def convert(key: str, change: Callable[[Json], dict[str, Json]]) -> None:
        if key in rows:
            connection.execute("DELETE FROM state WHERE key = ?", (key,))
            try:
                new.update(change(json.loads(rows[key])))
            except _SPOILT:  # left for recovery to find, so that the loss is reported
                new[f"unreadable.{key}"] = str(rows[key])

    convert("roster", people.enlist)
    convert("delve", lambda delve: _delve(delve, people))
    convert("saved", lambda saved: {"saved": [_saved_roll(one, people) for one in saved]})
    convert("winnings", lambda lots: {"winnings": {"lots": _lots_by_id(lots, people)}})
    convert("setup", lambda setup: _setups(format_1.SETUP | setup, new.get("winnings"), people))
    convert("countdown", lambda old: {"countdown": _countdown(old, people)})
    convert("hand_over", lambda old: {"hand_over": old and _by_id(old, people)})
    convert("waiting", lambda first: {"waiting": first and int(first)})
    new["waiting"] = _waiting(new.get("waiting"), connection)
    hidden_lots = _name_the_rolls(connection, people)
    new.setdefault("winnings", {"lots": []})["lots"] += hidden_lots
    new["characters"] = {"everyone": list(people.by_name.values())}
    texts = {key: json.dumps(value, separators=(",", ":")) for key, value in new.items()}
    connection.executemany("REPLACE INTO state VALUES (?, ?)", texts.items())


def _by_id(named: Json, people: _People, key: str = "who") -> Json:
    others = {field: value for field, value in named.items() if field != "name"}
    return {key: people.id(named.get("name", "")), **others}


def _lots_by_id(lots: Json, people: _People) -> Json:
    return [_by_id(lot, people, "owner") for lot in lots]


def _delve(delve: Json, people: _People) -> dict[str, Json]:
    lines = [
        {
            "people": list(map(people.id, line["names"])),
            "each": line["each"],
            "rooms": line.get("rooms", 0),
            "rate": line.get("bounty", 0),
        }
        for line in delve.get("ledger", ())
    ]
    return {
        "bounty": {"rooms": delve.get("rooms", 0), "rate": delve.get("bounty", 10)},
        "ledger": {"lines": lines},
    }


def _setup(kind: str, check: Json, people: _People) -> Json:
    """A mode's set-up, from the check that format 1 kept for it."""
    whole = format_1.CHECKS.get(kind, {}) | check
    own = {field: value for field, value in whole.items() if field not in ("kind", "view")}
    if kind == "contest":
        sides = zip(own.pop("names"), (own.pop("a"), own.pop("b")), strict=True)
        own["pair"] = [{"who": people.id(name), "dp": dp} for name, dp in sides]
    elif kind == "initiative":
        own["fighters"] = [_by_id(party, people) for party in own.pop("parties")]
    return own


def _saved_roll(saved: Json, people: _People) -> Json:
    check = saved["check"]
    return {
        "name": saved["name"],
        "owner": people.id(saved["player"]),
        "mode": check["kind"].replace("portal", "delve"),
        "setup": _setup(check["kind"], check, people),
        "secret": saved.get("secret", False),
        "view": check.get("view", "exactly"),
    }


def _setups(old: Json, winnings: Json, people: _People) -> dict[str, Json]:
    checks = {kind: old[kind] for kind in ("contest", "skill", "door")} | {
        "initiative": {"parties": old["parties"], "draw": old["draw"]},
        "dice": {"text": old["expression"], "target": old["target"]},
        "delve": {"dungeons": old["dungeons"]},
    }
    setups = {kind: _setup(kind, check, people) for kind, check in checks.items()}
    who, mode = people.id(old["who"]), old["mode"]
    if mode in ("skill", "door", "dice"):
        setups[mode]["who"] = who
    for place, side in enumerate(setups["contest"]["pair"]):
        if side["who"] == who and mode in ("contest", "compare"):
            setups["contest"]["actor"] = place
        for lot in winnings["lots"] if winnings and old["carry"][place] else ():
            if lot["owner"] == side["who"]:
                lot["use"] = "dp"
    rows = {f"setup.{kind}": setup for kind, setup in setups.items()}
    return rows | {"mode": mode, "secret": old["secret"], "view": old["view"]}


def _countdown(old: Json, people: _People) -> Json:
    return old and old | {
        "entrants": [_by_id(entrant, people) for entrant in old["entrants"]],
        "cut_short": _countdown(old.get("cut_short"), people),
    }


def _waiting(first: int | None, connection: sqlite3.Connection) -> list[int]:
    """The rolls whose choice is open. Format 1 could lose track of a restored door."""
    query = "SELECT id FROM rolls WHERE outcome IS NULL AND NOT struck ORDER BY id = ? DESC, id"
    return [number for (number,) in connection.execute(query, (first,))]


def _sides(who: str, setup: str) -> dict[str, str]:
    check = json.loads(setup)
    if check["kind"] == "contest":
        return dict(zip("ab", (format_1.CHECKS["contest"] | check)["names"], strict=True))
    if parties := check.get("parties") or ("party" in check and [check["party"]]):
        return {str(number): party["name"] for number, party in enumerate(parties, 1)}
    return {"a": who} if who else {}


def _name_the_rolls(connection: sqlite3.Connection, people: _People) -> list[Json]:
    """Give each roll its ids. Returns an empty lot for each hidden win that has not lapsed."""
    known: dict[tuple[str, str], tuple[dict[str, int | None], str]] = {}
    updates = []
    lots: dict[int | None, list[Json]] = {}
    query = "SELECT id, who, setup, hidden, struck FROM rolls ORDER BY id"
    for number, who, setup, hidden, struck in connection.execute(query):
        with suppress(*_SPOILT):
            if (who, setup) not in known:
                ids = {side: people.id(name) for side, name in _sides(who, setup).items()}
                known[who, setup] = ids, json.dumps(ids, separators=(",", ":"))
            sides, text = known[who, setup]
            if sides or who:
                updates.append((people.id(who), text, number))
            for owner in sides.values() if "b" in sides else ():
                if not struck:
                    lots[owner] = []
                if hidden:
                    lot = {"owner": owner, "successes": 0, "won_in": number, "void": bool(struck)}
                    lots.setdefault(owner, []).append(lot)
    connection.executemany("UPDATE rolls SET roller = ?, people = ? WHERE id = ?", updates)
    return [lot for own in lots.values() for lot in own]
