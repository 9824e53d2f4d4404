import pytest

from dicetray.mechanics import RuleError
from dicetray.mechanics.dungeon.portal import Portal, read_dungeons
from tests.mechanics.every_throw import counted_odds


@pytest.mark.parametrize("size", [1, 2, 3, 7, 10, 100])
def test_each_dungeon_is_as_likely_as_the_next(size):
    portal = Portal(tuple(f"Pit {n}" for n in range(1, size + 1)))
    assert dict(portal.odds()) == counted_odds(portal)
    assert list(portal.odds().weights.values()) == [1] * size
    assert portal.proof(((size,),)).verdict == f"Pit {size}"


@pytest.mark.parametrize(
    "text",
    [
        "The Pit\nChâteau d'If",
        "\ufeff\r\nThe Pit\r\n\r\n  Château d'If \r\n\x1a",
        "The Pit\rCha\u0302teau\u00a0d'If\u200b",
        "- The Pit\n* Château d'If\n---",
        "•\tThe Pit\n\uf0b7\tChâteau d'If",
        "1. The Pit\n2) Château d'If",
        "1.The Pit\n(2) Château d'If",
        "1 - The Pit\n2: Château d'If",
        "- [ ] The Pit\n- [x] **Château d'If**",
        "## The Pit\n## Château d'If",
        "## Mines\nThe Pit\n> 2. Château d'If",
        "Dungeons\nThe Pit\nChâteau d'If",
        "Where it leads:\n*The Pit*\n_Château d'If_",
        "Places\na. The Pit\nb) Château d'If",
        "A. The Pit\nB. Château d'If",
        "1. The Pit\n1. Château d'If\n1. The Pit",
        "The Pit\tLevel 1\nChâteau d'If\tLevel 3",
        "Name,Level\nThe Pit,1\nChâteau d'If,3",
        "| Place | Level |\n|---|---|\n| The Pit | 1 |\n| Château d'If | 3 |",
        "d6\tDungeon\tLevel\n1-3\tThe Pit\t1\n4-6\tChâteau d'If\t3",
        '"The Pit",,\n,,\nChâteau d\'If;',
        "The Pit\nChâteau d'If\nTHE PIT",
        "The\x00 Pit\ud83c\n\u200e\nChâteau d'If",
    ],
    ids=ascii,
)
def test_lists_as_people_write_them(text):
    assert read_dungeons(text) == ("The Pit", "Château d'If")


@pytest.mark.parametrize(
    "name", ["7 Gates", "1.5 Miles Down", "13", "#9 Shaft", '"Old" and "New"', "Pit, Lower", "👩‍🚀"]
)
def test_names_that_only_look_dressed_are_kept(name):
    assert read_dungeons(f"- {name}") == read_dungeons(name) == (name,)


def test_signs_and_numbers_that_belong_to_names_are_kept():
    names = ("+1 Sword Vault", "101 - Level", "102 - Level")
    assert read_dungeons("\n".join(names)) == names


@pytest.mark.parametrize("text", ["1-4 Pit\n5-6 Crypt", "2d2\n2 Pit\n3 Crypt\n4 Mine"])
def test_a_weighted_list_is_refused(text):
    with pytest.raises(RuleError, match=r"equally likely, but .*Pit.* and .*Crypt"):
        read_dungeons(text)


def test_a_list_that_is_empty_or_too_long_is_refused():
    with pytest.raises(RuleError, match="list some dungeons"):
        Portal(read_dungeons(" \n- \n"))
    with pytest.raises(RuleError, match="at most 100 dungeons, not 101"):
        read_dungeons("\n".join(f"Pit {n}" for n in range(101)))


def test_a_name_and_the_whole_list_have_limits():
    longest = tuple(f"Pit {n}".ljust(500, "x") for n in range(100))
    assert read_dungeons("\r\n\r\n".join(longest)) == longest
    with pytest.raises(RuleError, match="A dungeon's name holds at most 500 characters, not 501"):
        read_dungeons("The Pit\n" + "x" * 501)
    with pytest.raises(RuleError, match="at most 100,000 characters, not 3,000,000"):
        read_dungeons("x\n" * 1_500_000)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("- " * 240 + "Pit", "Pit"),
        ("**Pit**,", "Pit"),
        ('"**The ""Pit""**"', 'The "Pit"'),
        ("**x" + '"' * 400, "x" + '"' * 400),  # a pattern that backtracks would never finish
    ],
    ids=["bullets", "bold cell", "quoted bold", "unclosed bold"],
)
def test_heavy_dressing(line, name):
    assert read_dungeons(line) == (name,)
