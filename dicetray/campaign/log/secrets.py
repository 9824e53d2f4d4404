"""All that anyone but the GM may know of a secret roll: that it was made, and when."""

from dataclasses import replace

from dicetray.campaign.log.entry import Entry


def bare_entry(entry: Entry) -> Entry:
    """A secret roll with only its id, its time and its flags."""
    bare = Entry(entry.id, entry.time, seeded=entry.seeded, hidden=True, struck=entry.struck)
    return replace(bare, what="Secret roll", verdict="Hidden")
