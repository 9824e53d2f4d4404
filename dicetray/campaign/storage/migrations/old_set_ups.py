"""Format 2's set-ups, one for each mode, as format 3's requests, habits and house rules."""

from typing import Any

from dicetray.campaign.storage.migrations.old_notation import respell

Json = Any

_PLAYER, _GM = 1, 2
_USUAL_PAIR = [{"who": _PLAYER, "dp": 11}, {"who": _GM, "dp": 4}]
# Each mode's game and roll, and the kind of check that it rolled.
_ROLLS = {
    "contest": ("donjon", "Test", "contest"),
    "compare": ("donjon", "Test", "contest"),
    "initiative": ("donjon", "Initiative", "initiative"),
    "skill": ("old-school", "Skill", "skill"),
    "door": ("old-school", "Door", "door"),
    "delve": ("old-school", "Portal", "portal"),
    "dice": ("", "Dice", "dice"),
    "table": ("", "Table", "table"),
}
_SKILLS = (
    *("Architecture", "Bushcraft", "Climb", "Languages", "Open Doors", "Search"),
    *("Sleight of Hand", "Stealth", "Tinker"),
)


class SetUps:
    """Collects the set-ups and the habits, and then gives the rows that replace them."""

    def __init__(self, everyone: list[Json]) -> None:
        self._numbers = {
            one["id"]: {number["name"]: number["value"] for number in one.get("numbers", ())}
            for one in everyone
        }
        self._requests: dict[str, Json] = {}
        self._house: dict[str, Json] = {}
        self._habits: dict[tuple[int, str, bool], Json] = {}
        self._actions: list[Json] = []

    def known_mode(self, mode: str) -> str:
        """The mode, with "compare" taken as "contest". Raises KeyError if it is unknown."""
        return "contest" if _ROLLS[mode] == _ROLLS["contest"] else mode

    def could_roll(self, request: Json, stored_check: bytes) -> bool:
        """Whether the stored check is of the kind that this request rolls."""
        kinds = (
            kind for *names, kind in _ROLLS.values() if names == [request["game"], request["roll"]]
        )
        return f'"kind":"{next(kinds)}"'.encode() in stored_check

    def add(self, mode: str, setup: Json) -> None:
        request = self._requests[mode] = self.request(mode, setup)
        if rules := _house_rules(mode, setup):
            self._house[request["game"]] = self._house.get(request["game"], {}) | rules

    def add_habits(self, old: Json) -> None:
        for habit in old["each"]:
            own, other = habit.get("action") or (None, None)
            if own:
                self._actions.append(
                    self.request("contest", {"pair": [own, other]}) | {"choices": {"dp": _sum(own)}}
                )
            for side, as_target in ((own or habit.get("last"), False), (habit.get("last"), True)):
                if side:
                    self._remember(habit["who"], "contest", as_target, {"dp": _sum(side)})

    def request(self, mode: str, setup: Json) -> Json:
        """The request that rolls what a mode's set-up did."""
        game, roll, _ = _ROLLS[mode]
        who = setup.get("who")
        rollers, targets, choices = setup.get("people") or [who or _PLAYER], [_GM], {}
        if roll == "Test":
            pair, people = setup.get("pair", _USUAL_PAIR), setup.get("people")
            own, other = pair[::-1] if setup.get("actor") and not people else pair
            rollers, targets = people or [own["who"]], [other["who"]]
            ours = own | {"number": setup.get("number", "")} if people else own
            choices = {"dp": _sum(ours), "target.dp": _sum(other)}
        elif mode in ("skill", "door"):
            choices = self._pool(mode, setup)
        elif mode == "dice":
            rollers, targets = [who] if who else [], []
            choices = {"text": respell(setup.get("text", ""))}
            if setup.get("target") is not None:
                choices |= {"target": int(setup["target"]), "aim": setup.get("aim", "exactly")}
        elif mode == "table":
            rollers, targets = [], []
            choices = {"table": setup.get("name", ""), "modifier": setup.get("modifier", 0)}
        return {
            "game": game,
            "roll": roll,
            "rollers": rollers,
            "targets": targets,
            "choices": choices,
        }

    def kept_roll(self, saved: Json) -> Json:
        mode, setup = saved["mode"], saved["setup"]
        request = self.request(mode, setup) | {"secret": saved.get("secret", False)}
        if mode not in ("contest", "compare"):  # a saved contest went by the table's method
            request["choices"] |= _house_rules(mode, setup)
        if "target" in request["choices"] and saved.get("view", "exactly") != "exactly":
            request["choices"]["aim"] = saved["view"]
        parties = setup.get("fighters", [])
        return {
            "name": saved["name"],
            "owner": saved["owner"],
            "request": request,
            "parties": parties,
        }

    def rows(self, mode: str, secret: bool) -> dict[str, Json]:
        """The request on the screen, the house rules, and habits that hold the other set-ups."""
        on_screen = self._requests.get(mode) or self.request(mode, {})
        # A secret set-up must not come back in the open.
        public = {key: one for key, one in self._requests.items() if not (secret and key == mode)}
        for key, request in public.items():
            theirs = {"dp": request["choices"]["target.dp"]} if key == "contest" else {}
            ours = {k: v for k, v in request["choices"].items() if k != "target.dp"}
            if request["game"] and len(request["rollers"]) == 1:
                self._remember(request["rollers"][0], key, False, ours)
            self._remember(next(iter(request["targets"]), 0), key, True, theirs)
        contest = public.get("contest") or self.request("contest", {})
        if not on_screen["game"]:
            on_screen = on_screen | {"under": contest}
        last = [public[key] for key in ("contest", "dice", "table") if key in public]
        last += [public[key] for key in ("skill", "door") if key in public][:1]
        habits = {"each": list(self._habits.values()), "actions": self._actions, "last": last}
        if not (self._requests or self._habits or secret or mode != "contest"):
            return {}
        return {
            "request": on_screen | {"secret": secret},
            "public_request": contest if secret else on_screen,
            "house_rules": self._house,
            "habits": habits,
        }

    def _remember(self, who: int, mode: str, as_target: bool, choices: Json) -> None:
        game, roll, _ = _ROLLS[mode]
        habit = {"who": who, "game": game, "roll": roll, "as_target": as_target, "choices": choices}
        if choices:
            self._habits[who, roll, as_target] = habit

    def _pool(self, mode: str, setup: Json) -> Json:
        """A pool's choices. Someone's own points now come from their sheet at each roll."""
        pool, name = setup.get("pool", {}), setup.get("name", "Search")
        name = "Open Doors" if mode == "door" else name if name in _SKILLS else "Search"
        own = {part: pool.get(part, 0) for part in ("specialist", "ability")}
        extra = sum(pool.get(part, 0) for part in ("tools", "helpers", "other"))
        if numbers := self._numbers.get(setup.get("who"), {}):
            names = (name.lower(), "strength" if name == "Open Doors" else "")
            on_sheet = sum(value for key in names if isinstance(value := numbers.get(key), int))
            extra += max(0, sum(own.values()) - on_sheet)
        choices = {} if numbers or setup.get("people") else own
        return choices | {"extra": extra} | ({"skill": name} if mode == "skill" else {})


def _sum(side: Json) -> Json:
    number = side.get("number")
    return {"names": [number], "plus": 0} if number else {"names": [], "plus": int(side["dp"])}


def _house_rules(mode: str, setup: Json) -> Json:
    if mode == "skill":
        classic = "printed" if setup.get("printed") else "classic"
        return {"skills": classic if setup.get("classic") else "pool"}
    if mode == "door":
        return {"doors": "retry" if setup.get("retry") else "bargain"}
    keys = {"contest": ("method", "marker", "tie"), "initiative": ("draw",)}.get(mode, ())
    return {key: setup[key] for key in keys if key in setup}
