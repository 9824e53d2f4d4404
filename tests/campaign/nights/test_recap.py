import json
import shutil
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from pathlib import Path

import pytest
from dicetray.campaign.modes.delve import DelveSetup

from dicetray.campaign.characters import GM
from dicetray.campaign.commands.characters import AddCharacter, Veil
from dicetray.campaign.commands.entering import EnterDice, EnterFace
from dicetray.campaign.commands.exploring import NextTurn
from dicetray.campaign.commands.ledger import ShareTreasure, Spend
from dicetray.campaign.commands.log import Strike
from dicetray.campaign.commands.rolling import Choose, RollSetUp
from dicetray.campaign.commands.setting_up import GoTo, SetSecret, SetUp, SetUpCheck
from dicetray.campaign.log.check_json import unpack
from dicetray.campaign.nights.luck import Luck
from dicetray.campaign.nights.night import night_of, nights
from dicetray.campaign.nights.recap import recap
from dicetray.cli import main
from dicetray.mechanics import Contest
from dicetray.mechanics.contest.contest import chance_to_win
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
    ("won", "chance", "words"),
    [
        (5, "7/64", "one night in 9 goes as well."),
        (3, "21/32", "ordinary luck."),
        (0, "1/64", "one night in 64 goes as badly."),
    ],
)
def test_luck_is_exact_and_ordinary_luck_is_called_so(won, chance, words):
    luck = Luck("Elf", (Fraction(1, 2),) * 6, won)
    assert (luck.as_far(), luck.words()) == (
        Fraction(chance),
        f"Elf won {won} of 6, against 3.0 expected: {words}",
    )


def test_the_story_of_a_night(campaign):
    do(at(campaign, -100), AddCharacter("Ann"), ShareTreasure(50), NextTurn())
    ann = who(campaign, "Ann")
    roll(do(at(campaign, 0), SetUp(DelveSetup(("Mine", "Crypt"))), GoTo("delve")), 2)
    do(loaded(campaign, 1), NextTurn(), NextTurn(), NextTurn(), GoTo("door"))
    roll(campaign, 6)
    do(loaded(campaign, 5, 2), RollSetUp(), Choose("force"))
    roll(do(campaign, SetUpCheck(Contest(1, 1, method="single", names=("Ann", "GM")))), 20, 1)
    do(campaign, EnterDice(), EnterFace(3), EnterFace(4), ShareTreasure(100), Spend(ann, 30))
    do(loaded(campaign, 20, 1), RollSetUp(), Strike(7), SetSecret(True), RollSetUp())
    story = told(campaign)
    assert dict(story.story) == {
        "Who came": ("Ann",),
        "Where": ("Crypt",),
        "Turns": ("3",),
        "Doors": ("1 opened quietly, 1 forced",),
        "Encounters": ("1",),
        "Pay": ("Treasure of 100 sp: 100 sp each to Ann",),
        "XP": ("Ann 30",),
        "Least likely": ("Ann wins · 4 successes (Ann 1 v GM 1, single die): 3.8%",),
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
    roll(do(campaign, Veil((GM,), True)), 20, 20, 2, 1, 1)
    assert (told(campaign).luck, told(campaign).tallies, len(told(campaign, False).luck)) == (
        [],
        [],
        2,
    )
    assert "GM 4" not in told(campaign).text()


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
