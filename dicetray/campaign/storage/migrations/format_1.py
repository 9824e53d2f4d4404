"""Format 1, from which all upgrades start, as it was released. Never change it."""

SCHEMA = """
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    who TEXT NOT NULL,
    stakes TEXT NOT NULL,
    seeded INTEGER NOT NULL,
    hidden INTEGER NOT NULL,
    struck INTEGER NOT NULL,
    what TEXT NOT NULL,
    outcome TEXT,
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL,
    setup TEXT NOT NULL,
    answers TEXT NOT NULL,
    faces TEXT NOT NULL
);
PRAGMA user_version = 1;
"""
# The state rows that no later format has.
OWN_KEYS = frozenset({"roster", "setup", "delve"})

# What a missing key meant.
CHECKS: dict[str, dict[str, object]] = {
    "contest": {"names": ["Player", "GM"]},
    "skill": {"name": "Skill"},
}
SETUP: dict[str, object] = {
    "mode": "contest",
    "who": "",
    "secret": False,
    "view": "exactly",
    "contest": {"a": 11, "b": 4},
    "carry": [False, False],
    "skill": {"pool": {}, "name": "Search"},
    "door": {"pool": {}},
    "parties": [{"name": "Players", "actions": 3}, {"name": "Monsters", "actions": 3}],
    "draw": "d20",
    "expression": "",
    "target": None,
    "dungeons": [],
}
