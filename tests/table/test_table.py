import io
from dataclasses import replace

import pytest

from dicetray.mechanics import Contest, Party, Pool, RuleError, Skill
from dicetray.mechanics.dungeon.wandering import Wandering
from dicetray.table import edits
from dicetray.table.log.entry import Entry
from dicetray.table.log.export import export
from dicetray.table.storage.store import Store
from dicetray.table.table import Table
from tests.table.evening import edit, loaded, play_an_evening


def duel(table, a, b, names=("Ann", "GM"), **setup):
    """One d20 each at equal DP, unless successes are carried."""
    table.set_up(mode="contest", contest=Contest(5, 5, method="single", names=names), **setup)
    loaded(table, a, b).roll()


def in_hand(table):
    return table.state.can_carry(0), table.state.can_carry(1)


def listening(table):
    heard = []
    table.listener = heard.append
    return heard


def test_a_roll_is_stored_before_it_is_announced(start):
    table, seen = start(), []
    table.listener = lambda stage: seen.append((stage, start().entry(1).line()))
    loaded(table, 17, 9, 2, 14, 5).roll()
    line = (
        "Player 11 v GM 4, bonus dice: Player wins · 2 successes (28 against 19: a margin of 9)"
        " [a: d20=17 d20=9 d2=2; b: d20=14 d8=5]"
    )
    assert seen == [(0, line)]


def test_only_seeded_rolls_are_marked_and_repeat(table):
    one, other = Table(Store(None), seed=0), Table(Store(None), seed=0)
    for each in (one, other, table):
        each.roll()
    assert one.shown().answers == other.shown().answers
    assert (one.shown().seeded, table.shown().seeded) == (True, False)


@pytest.mark.parametrize(
    "setup",
    [
        {"mode": "dice", "expression": "2d6+"},
        {"mode": "delve"},
        {"mode": "skill", "skill": Skill(Pool.of(0))},
        {"mode": "initiative", "parties": (Party("Horde", 101),), "draw": "bowl-100"},
    ],
)
def test_what_cannot_be_rolled_changes_nothing(table, setup):
    table.set_up(**setup)
    before, heard = table.state, listening(table)
    for action in (table.roll, table.hand_over):
        with pytest.raises(RuleError):
            action()
    assert (table.state, len(table.store.ids), heard) == (before, 0, [])


def test_a_change_of_view_is_one_change_and_keeps_the_roll_unless_it_has_a_target(table):
    table.roll()
    heard = listening(table)
    table.set_view("at-least")
    assert (heard, table.shown().id, table.state.setup.view) == ([None], 1, "at-least")
    table.set_up(mode="dice", expression="d6", target=3)
    table.roll()
    table.set_view("at-most")
    assert table.shown() is None


def test_a_name_inside_another_word_still_heads_its_roll():
    assert Entry(1, "", who="Al", what="Alice 3 v GM 4").heading() == "Al · Alice 3 v GM 4"
    assert Entry(1, "", who="GM", what="Alice 3 v GM 4").heading() == "Alice 3 v GM 4"


# Handing over


@pytest.mark.parametrize("first", [Table.roll, Table.back_out])
def test_a_hand_over_is_used_once(table, first):
    table.hand_over(" Ann ", "The\nbridge")
    first(table)
    rolls = [(entry.who, entry.stakes) for entry in table.store.entries()]
    assert rolls == ([("Ann", "The bridge")] if first is Table.roll else [])
    with pytest.raises(RuleError, match="one roll"):
        table.roll()
    table.take_back()
    table.roll()
    assert (table.shown().id, table.shown().stakes) == (len(rolls) + 1, "")


@pytest.mark.parametrize(
    "action",
    [
        lambda table: table.set_up(contest=Contest(100, 1)),
        lambda table: table.edit(replace(table.state, hand_over=None)),
        lambda table: table.set_view("at-least"),
        lambda table: table.roll_aside(Wandering()),
        lambda table: table.join(Party("Orcs", 1)),
        lambda table: table.strike(1),
        lambda table: table.show(1),
        Table.new_round,
        Table.hand_over,
        Table.peek,
        Table.reveal,
    ],
)
def test_a_player_can_touch_nothing_else(table, action):
    duel(table, 9, 1, secret=True)
    table.hand_over()
    before = table.state, list(table.store.entries())
    with pytest.raises(RuleError, match="handed over"):
        action(table)
    assert (table.state, list(table.store.entries()), table.shown()) == (*before, None)


@pytest.mark.parametrize("rolled_first", [False, True])
def test_the_doors_choice_is_the_players_but_a_second_door_is_not(table, rolled_first):
    table.set_up(mode="door")
    steps = [table.hand_over, loaded(table, 5, 1).roll]
    for step in reversed(steps) if rolled_first else steps:
        step()
    table.back_out()
    table.choose("force")
    assert table.shown().verdict == "Forced open: an encounter!"
    for again in (table.roll, lambda: table.choose("force")):
        with pytest.raises(RuleError):
            again()
    assert len(table.store.ids) == 1


# Doors and rounds


def test_a_waiting_choice_outlasts_other_rolls_and_stays_one_story(table):
    table.set_up(mode="door")
    loaded(table, 4).roll()
    with pytest.raises(RuleError, match="waiting"):
        table.roll()
    duel(table, 9, 1)
    assert table.waiting() is None
    table.set_up(mode="door")
    heard = listening(table)
    loaded(table, 2, 3).choose("force")
    assert (table.shown().id, table.shown().answers) == (1, '[[4],"force",[2,3]]')
    assert (heard, table.state.waiting, len(table.store.ids)) == ([1], None, 2)


def test_striking_a_door_closes_its_choice_and_restoring_opens_it(table):
    table.set_up(mode="door")
    loaded(table, 4).roll()
    table.strike(1)
    assert (table.waiting(), table.entry(1).line()[-8:]) == (None, "[struck]")
    table.strike(1)
    assert table.waiting().id == 1


def test_a_round_outlasts_other_rolls_and_a_latecomer_draws_from_what_is_left(table):
    table.set_up(parties=(Party("Orcs", 97),), draw="bowl-100")
    table.new_round()
    drawn = table.state.countdown
    table.roll()
    assert table.state.countdown == drawn
    with pytest.raises(RuleError, match="holds 3 chips"):
        table.join(Party("Ann", 4))
    table.join(Party("Ann", 3))
    assert sorted(table.state.countdown.out()) == list(range(1, 101))
    table.new_round()
    assert [len(one.numbers) for one in table.state.countdown.entrants] == [97, 3]


def test_a_party_that_is_in_the_round_does_not_draw_twice(table):
    table.new_round()
    table.set_up(parties=())
    table.join(Party("Monsters", 2))
    assert (len(table.store.ids), table.state.setup.parties) == (1, (Party("Monsters", 2),))


# Secrecy


def seen_by_all(table):
    exported = io.StringIO()
    for form in ("text", "json", "csv"):
        export(table.store.entries(), form, exported)
    return exported.getvalue(), table.shown(), table.entry(13), table.shown().line(), table.state


@pytest.mark.parametrize(
    ("setup", "one", "other"),
    [
        ({"mode": "contest", "contest": Contest(1, 1, method="flat")}, [20, 1], [1, 2]),
        ({"mode": "contest", "contest": Contest(1, 1, method="flat", tie="coin")}, [3] * 2, [9, 2]),
        ({"mode": "skill"}, [1], [6]),
        ({"mode": "dice", "expression": "d6!"}, [6, 6, 2], [1]),
    ],
)
def test_hidden_rolls_that_differ_look_exactly_alike(setup, one, other):
    tables = [play_an_evening(Store(None)) for _ in range(2)]
    for table, faces in zip(tables, (one, other), strict=True):
        table.take_back()
        table.set_up(secret=True, **setup)
        loaded(table, *faces, 1).roll()
    assert seen_by_all(tables[0]) == seen_by_all(tables[1])
    assert tables[0].peek().answers != tables[1].peek().answers
    for table in tables:
        table.reveal()
    assert seen_by_all(tables[0])[0] != seen_by_all(tables[1])[0]


def test_secrecy_ends_with_the_mode_and_a_door_has_none(table):
    table.set_up(secret=True)
    table.set_up(mode="skill")
    assert not table.state.setup.secret
    table.set_up(mode="door", secret=True)
    table.roll()
    assert not table.shown().hidden


# Carrying successes


def test_successes_are_kept_while_others_roll_and_carried_once(table):
    duel(table, 11, 1)
    duel(table, 1, 2, names=("Bo", "Cy"))
    duel(table, 1, 4, carry=(True, False))
    assert table.shown().what == "Ann 8 v GM 5, single die"
    assert (table.state.contest().dps, table.state.setup.carry) == ((5, 5), (False, False))
    assert in_hand(table) == (1, 0)


def test_successes_that_are_not_carried_lapse(table):
    duel(table, 11, 1)
    assert in_hand(table) == (3, 0)
    duel(table, 1, 6)
    assert in_hand(table) == (0, 2)


def test_a_carry_follows_its_side_and_stops_at_the_highest_dp(table):
    duel(table, 11, 1)
    table.set_up(contest=Contest(99, 5, names=("Ann", "GM")), carry=(True, False))
    edit(table, edits.swap_sides)
    assert table.state.check().dps == (5, 100)


def test_striking_undoes_a_contest_even_after_others_and_restoring_redoes_it(table):
    duel(table, 11, 1)
    duel(table, 1, 10, carry=(True, False))
    duel(table, 1, 2, names=("Bo", "Cy"))
    table.set_up(contest=Contest(5, 5, names=("Ann", "GM")))
    table.strike(2)
    assert in_hand(table) == (3, 0)
    table.strike(2)
    assert in_hand(table) == (0, 2)


def test_restoring_a_contest_of_long_ago_offers_nothing(table):
    for faces in ((11, 1), (1, 1), (1, 1)):
        duel(table, *faces)
    table.strike(1)
    table.strike(1)
    assert in_hand(table) == (0, 0)


def test_a_hidden_win_is_offered_once_revealed_but_not_over_a_newer_one(table):
    for winning in (16, 11, 6):
        duel(table, winning, 1, secret=True)
    offered = [in_hand(table)[0]]
    for number in (2, 1, 3):
        table.show(number)
        table.reveal()
        offered.append(in_hand(table)[0])
    assert offered == [0, 3, 3, 2]
