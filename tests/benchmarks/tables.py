"""Reading a table of 1,000 rows, in each layout."""

from statistics import median

from dicetray.mechanics.tables import TableRoll, read_table
from tests.benchmarks.measure import milliseconds, report

TEXT = "2d4 goblins — they’re arguing over a boot, and stop when they see the light"
LAYOUTS = {
    "numbered lines": ("d1000 Encounter", "{n}. {text}"),
    "a plain list": ("Encounters:", "- {text}"),
    "a spreadsheet": ("d1000,Encounter,Number", '{n},"{text}",2d4'),
    "Markdown": ("| d1000 | Encounter |\n|---|---|", "| {n} | {text} |"),
}


def run():
    for name, (heading, row) in LAYOUTS.items():
        text = "\n".join([heading, *(row.format(n=n, text=TEXT) for n in range(1, 1001))])
        taken = median(milliseconds(read_table, text) for _ in range(5))
        report(f"Reading 1,000 rows: {name}", taken, " ms", 100)
    report("Their odds and bars", milliseconds(TableRoll(read_table(text)).forecast), " ms")
