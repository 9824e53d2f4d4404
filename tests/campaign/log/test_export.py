"""What the exports make of text that a spreadsheet would run."""

import csv
import io

import pytest

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.export import export


@pytest.mark.parametrize(
    ("outcome", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1 forward", "'+1 forward"),
        ("-1 ongoing", "'-1 ongoing"),
        ("Hit", "Hit"),
        ("-2", "-2"),
        (None, ""),
    ],
)
def test_csv_escapes_an_outcome_that_a_game_names_but_not_a_number(outcome, cell):
    export([Entry(1, "2026-11-06T20:00:00", outcome=outcome)], "csv", out := io.StringIO())
    (row,) = csv.DictReader(io.StringIO(out.getvalue()))
    assert row["outcome"] == cell
