from fractions import Fraction

import pytest

from dicetray.mechanics import Choice, Done, Door, Pool, Roll, RuleError, Skill
from dicetray.mechanics.dungeon.d6_pool import EMPTY_POOL
from dicetray.mechanics.dungeon.wandering import Wandering
from tests.mechanics.every_throw import counted_odds, endings


@pytest.mark.parametrize(
    ("size", "options", "chance"),
    [
        (1, {}, "1/6"),
        (3, {}, "91/216"),
        (3, {"printed": True}, "91/216"),
        (2, {"classic": True}, "1/3"),
        (6, {"classic": True}, "1"),
        (9, {"classic": True}, "1"),
        (5, {"classic": True, "printed": True}, "5/6"),
        (6, {"classic": True, "printed": True}, "35/36"),
        (7, {"classic": True, "printed": True}, "35/36"),
    ],
)
def test_skills_against_every_throw(size, options, chance):
    skill = Skill(Pool.of(size), **options)
    assert skill.odds()["success"] == Fraction(chance)
    assert dict(skill.odds()) == counted_odds(skill)
    for answers, outcome, _ in endings(skill):
        assert skill.proof(answers).verdict.lower() == outcome


def test_which_faces_succeed():
    def passes(skill):
        return [answers[0] for answers, outcome, _ in endings(skill) if outcome == "success"]

    assert passes(Skill(Pool.of(1))) == [(6,)]
    assert passes(Skill(Pool.of(2), classic=True)) == [(1,), (2,)]
    assert (6, 6) not in passes(Skill(Pool.of(6), classic=True, printed=True))


def test_dice_say_where_they_come_from_and_a_penalty_takes_the_first():
    skill = Skill(Pool(specialist=2, ability=-2, tools=1, helpers=1))
    (row,) = skill.proof(((6, 1, 6),)).rows
    marked = [(die.caption, die.mark) for die in row.pieces]
    assert marked == [("specialist", "lit"), ("tool", "plain"), ("helper", "lit")]


def test_a_skill_is_shown_beside_one_more_die_and_the_classic():
    assert Skill(Pool.of(3)).forecast().notes == ("One more die: 51.8%", "Classic, 3 in 6: 50.0%")
    assert Skill(Pool.of(-1)).forecast().notes[-1] == "One more die: 0%"


@pytest.mark.parametrize("size", [0, -2])
def test_an_empty_pool_says_so_and_rolls_nothing(size):
    pool = Pool.of(size)
    for check in (Skill(pool), Skill(pool, classic=True), Door(pool), Door(pool, retry=True)):
        forecast = check.forecast()
        assert (forecast.headline[0].text, forecast.notes[0]) == ("0%", EMPTY_POOL)
        assert check.proof(()).reason == EMPTY_POOL
        with pytest.raises(RuleError, match=EMPTY_POOL):
            check.roll()
    for retry in (False, True):
        with pytest.raises(RuleError, match=EMPTY_POOL):
            Door(pool, retry=retry).encounter()


@pytest.mark.parametrize("parts", [{"ability": 4}, {"tools": -1}, {"tools": 50, "other": 50}])
def test_impossible_pools(parts):
    with pytest.raises(RuleError, match=r"not (4|-1|101)\."):
        Pool(**parts)


@pytest.mark.parametrize("retry", [False, True])
@pytest.mark.parametrize("size", [1, 2])
def test_doors_against_every_throw(size, retry):
    door = Door(Pool.of(size), retry=retry)
    met = counted_odds(door, lambda answers, _: door.facts(answers)["encounter"])
    assert door.encounter() == met[True]
    assert dict(door.odds()) == counted_odds(Door(door.pool))
    ends_at_once = sum(chance for _, outcome, chance in endings(door) if outcome is not None)
    assert door.expected_tries() == 1 / ends_at_once


def test_the_bargain_shows_its_price_and_leaving_rolls_nothing():
    stuck = Roll(Door(Pool.of(2)), ((4, 1),))
    labels = [option.label for option in stuck.step.options]
    assert (labels, stuck.outcome) == (["Leave it", "Force it: 2 checks, 30.6% risk"], None)
    assert stuck.choose("leave").answers == ((4, 1), "leave")
    forced = stuck.choose("force")
    assert [die.side for die in forced.pieces_at(2)] == ["monster"] * 2
    assert forced.outcome == 2
    for roll, key in ((stuck, "again"), (forced, "force")):
        with pytest.raises(RuleError, match="choice"):
            roll.choose(key)


@pytest.mark.parametrize(
    ("retry", "answers", "outcome", "verdict", "hits"),
    [
        (False, [(6,)], 0, "The door opens quietly", 0),
        (False, [(4,), "leave"], 2, "The door stays shut", 0),
        (False, [(4,), "force", (2, 6)], 2, "Forced open: nothing comes", 0),
        (False, [(3,), "force", (1, 5, 1)], 3, "Forced open: an encounter!", 2),
        (True, [(1,), (1,)], 5, "An encounter!", 1),
        (True, [(1,), (2,), "leave"], 5, "The door stays shut", 0),
        (True, [(5,), (6,), "again", (6,)], 1, "The door opens quietly", 0),
        (True, [(5,), (6,), "again", (1,), (1,)], 1, "An encounter!", 1),
    ],
)
def test_a_doors_stories(retry, answers, outcome, verdict, hits):
    door, answers = Door(Pool.of(1), retry=retry), tuple(answers)
    assert door.next_step(answers) == Done(outcome)
    assert (door.proof(answers).verdict, door.facts(answers)["hits"]) == (verdict, hits)
    for stage in range(len(answers)):
        assert door.proof(answers[:stage]).winner is None


def test_retrying_asks_after_every_quiet_check():
    door = Door(Pool.of(1), retry=True)
    assert isinstance(door.next_step(((5,), (6,), "again", (1,), (2,))), Choice)


def test_a_lone_check_hits_on_a_one():
    check = Wandering()
    assert dict(check.odds()) == counted_odds(check)
    assert [answers for answers, outcome, _ in endings(check) if outcome != "quiet"] == [((1,),)]
