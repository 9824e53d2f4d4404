import json
import re

import pytest

from dicetray.cli import main


def rolled(capsys, words):
    code = main(["roll", *words.split(), "--json"])
    out, err = capsys.readouterr()
    return json.loads(out) if code == 0 else err


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("contest 1 4 --faces 17,2,6,3", "3"),
        ("contest 1 1 --method single --tie reroll --faces 5,5,9,1", "2"),
        ("door 2 --faces 4,1,3,1", "2"),
        ("dice 2d6! --faces 6,2,3", "11"),
        ("dice d% --faces 0,0", "100"),
        ("dice 2dF --faces=-1,-1", "-2"),
        ("dice 2dF --faces -1,1", "0"),
        ("initiative 1 1 --draw bowl-100 --faces 7,90", "2"),
    ],
)
def test_faces_are_judged_as_thrown(capsys, words, outcome):
    roll = rolled(capsys, words)
    faces = [one["value"] for one in roll["dice"] + roll.get("chips", [])]
    assert (roll["outcome"], roll["entered"]) == (outcome, True)
    assert ",".join(map(str, faces)) == re.split("[ =]", words)[-1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("contest 1 4 --faces 17,3,6,3", "no 3 on die 2 (side a's d2)"),
        ("contest 1 4 --faces 17,2,6", "none for die 4 (side b's d8)"),
        ("skill 8 --faces 6", "none for die 2"),
        ("contest 1 4 --faces 17,2,6,3,1", "has 4, not 5"),
        ("initiative 1 1 --draw bowl-100 --faces 7,7", "No 7 is left in the bowl"),
        ("skill 1 --faces six", "A face must be a whole number"),
    ],
)
def test_a_wrong_count_or_face_is_named(capsys, words, message):
    assert message in rolled(capsys, words)
