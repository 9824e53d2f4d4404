import json
import shutil
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from pathlib import Path

import pytest

from dicetray.campaign.character_text import read_characters
from dicetray.campaign.characters import GM
from dicetray.campaign.commands.characters import AddCharacter, AddCharacters, Veil
from dicetray.campaign.commands.checks import SetUpCheck
from dicetray.campaign.commands.entering import EnterDice, EnterFace
from dicetray.campaign.commands.exploring import NextTurn, SetDungeons
from dicetray.campaign.commands.following import Follow
from dicetray.campaign.commands.ledger import ShareTreasure, Spend
from dicetray.campaign.commands.log import Strike
from dicetray.campaign.commands.rolling import Choose, RollRequest
from dicetray.campaign.commands.setting_up import (
    PickPeople,
    PickRoll,
    SetChoice,
    SetHouseRule,
    SetSecret,
    SwapSides,
)
from dicetray.campaign.log.check_json import unpack
from dicetray.campaign.nights.chances import Trial
from dicetray.campaign.nights.luck import Luck
from dicetray.campaign.nights.night import night_of, nights
from dicetray.campaign.nights.recap import recap
from dicetray.cli import main
from dicetray.mechanics import Contest
from dicetray.mechanics.contest.contest import chance_to_win
from dicetray.mechanics.games import Sum
from tests.campaign.evening import do, loaded, roll, who

CAMPAIGN = Path(__file__).parents[1] / "storage" / "fixtures" / "campaign-1"
DUSK = datetime(2030, 5, 3, 22, 0, tzinfo=timezone(timedelta(hours=-7)))


def at(campaign, hours):
    campaign.clock = lambda: DUSK + timedelta(hours=hours)
    return campaign


def told(campaign, for_players=True):
    return recap(
        night_of(campaign.store.ids[-1], campaign.store.ids, campaign.store.entries),
        campaign.state,
        for_players,
    )


def test_a_night_runs_past_midnight_and_ends_at_six_hours(campaign):
    for hours in (0, 5.9, 11.8, 17.8, 18):
        roll(at(campaign, hours))
    found = [
        (night.date.day, [one.id for one in night.entries])
        for night in nights(campaign.store.entries())
    ]
    assert found == [(3, [1, 2, 3]), (4, [4, 5])]
    around = (
        night_of(number, campaign.store.ids, campaign.store.entries)
        for number in campaign.store.ids
    )
    assert [night.entries[0].id for night in around] == [1, 1, 1, 4, 4]


@pytest.mark.parametrize(
    ("won", "words"),
    [
        (5, "one night in 9 goes as well."),  # 7/64
        (3, "ordinary luck."),
        (0, "one night in 64 goes as badly."),
    ],
)
def test_luck_says_how_rare_a_night_is_unless_it_is_ordinary(won, words):
    luck = Luck("Elf", tuple(Trial(5, Fraction(1, 2), n < won, True) for n in range(6)))
    assert luck.words() == f"Elf won {won} of 6, against 3.0 expected: {words}"


def records(story):
    return {one.name: (one.won, len(one.trials), one.expected) for one in story.luck}


@pytest.fixture
def party(campaign):
    players = read_characters("Elf: ab 2, poison 11, sword d8\nDwarf: ab 4, poison 6, axe d6")
    foes = read_characters("Rat x2: ac 13, bite d4")
    return do(campaign, AddCharacters(players), AddCharacters(foes, foes=True))


def test_each_person_in_a_group_has_their_own_luck_and_damage_is_not_luck(party):
    elf, dwarf, rat = (who(party, name) for name in ("Elf", "Dwarf", "Rat"))
    roll(do(party, PickRoll("Attack", "old-school")), 11)
    do(loaded(party, 8), Follow("Damage"), PickRoll("Save"), PickPeople((elf, dwarf)))
    roll(do(party, SetChoice("against", "Poison")), 10, 5)
    roll(party, 10, 6)
    roll(do(party, PickPeople((elf,)), PickRoll("Attack"), SwapSides()), 20, 1)
    assert party.shown().roller == rat
    story = told(party)
    assert records(story) == {"Elf": (1, 3, Fraction(3, 2)), "Dwarf": (1, 2, Fraction(3, 2))}
    assert [line.partition(" (")[0] for line in dict(story.story)["Least likely"]] == [
        "8 damage",
        "None of 2 save",
    ]


def test_a_group_contest_counts_for_those_who_roll_and_for_whom_they_roll_against(party):
    do(party, SetHouseRule("donjon", "method", "single"), PickRoll("Attack"), SwapSides())
    roll(do(party, SetChoice("dp", Sum((), 3)), SetChoice("target.dp", Sum((), 3))), 9, 2, 1, 7)
    assert records(told(party)) == {"Elf": (1, 2, 2 * Fraction(19, 40))}


def test_the_story_of_a_night(campaign):
    do(at(campaign, -100), AddCharacter("Ann"), ShareTreasure(50), NextTurn())
    ann = who(campaign, "Ann")
    roll(do(at(campaign, 0), SetDungeons(("Mine", "Crypt")), PickRoll("Portal", "old-school")), 2)
    do(loaded(campaign, 1), NextTurn(), NextTurn(), NextTurn(), PickRoll("Door"))
    roll(campaign, 6)
    do(loaded(campaign, 5, 2), RollRequest(), Choose("force"))
    roll(do(campaign, SetUpCheck(Contest(1, 1, method="single", names=("Ann", "GM")))), 20, 1)
    do(campaign, EnterDice(), EnterFace(3), EnterFace(4), ShareTreasure(100), Spend(ann, 30))
    do(loaded(campaign, 20, 1), RollRequest(), Strike(7), SetSecret(True), RollRequest())
    story = told(campaign)
    assert dict(story.story) == {
        "Who came": ("Ann",),
        "Where": ("Crypt",),
        "Turns": ("3",),
        "Doors": ("1 opened quietly, 1 forced",),
        "Encounters": ("1",),
        "Pay": ("Treasure of 100 sp: 100 sp each to Ann",),
        "XP": ("Ann 30",),
        "Least likely": ("Ann wins · 4 successes (Ann rolls against GM · 1 v 1): 3.8%",),
        "Luck": tuple(
            f"{name} won 1 of 2, against 0.9 expected: ordinary luck." for name in ("Ann", "GM")
        ),
    }
    d20s = [
        (one.real, [face for face, n in one.counts.items() if n])
        for one in story.tallies
        if one.die == "d20"
    ]
    assert (story.rolls, d20s) == (6, [(False, [1, 20]), (True, [3, 4])])


def test_the_players_recap_has_no_odds_against_a_veiled_foe(campaign):
    roll(do(campaign, Veil(GM, True)), 20, 20, 2, 1, 1)
    roll(do(campaign, Veil(GM, False), SetUpCheck(Contest(1, 1, names=("Player", "Orc")))), 20)
    theirs = told(do(campaign, Veil(GM, True)))
    assert theirs.luck[0].words().endswith("They also won 1 of 1 against veiled foes.")
    assert [len(one.luck[0].trials) for one in (theirs, told(campaign, False))] == [1, 2]
    assert "11 v 4" not in theirs.text()


def test_the_nights_that_the_release_stored(tmp_path, capsys):
    shutil.copy(CAMPAIGN / "table.sqlite", tmp_path)
    assert main(["recap", "--json", "--data-dir", str(tmp_path)]) == 0
    first, *others = map(json.loads, capsys.readouterr().out.splitlines())
    assert [one["rolls"] for one in (first, *others)] == [22, 20, 19]
    logged = [
        json.loads(line)["check"] for line in (CAMPAIGN / "log.jsonl").read_text().splitlines()
    ]
    fought = [unpack(logged[number - 1]) for number in (4, 8, 12)]
    expected = sum(chance_to_win(one.odds()) for one in fought)
    assert (first["night"], first["luck"][0]) == (
        "2026-11-06",
        {"name": "Elf", "contests": 3, "won": 1, "expected": str(expected)},
    )
    assert main(["recap", "--night", "2026/11/6", "--data-dir", str(tmp_path)]) == 0
    assert "Where: Salt Mine\n" in capsys.readouterr().out
    assert main(["recap", "--night", "2026-01-01", "--data-dir", str(tmp_path)]) == 2
