"""From "Encounter!" to initiative, a tap at a time."""

from functools import partial

from dicetray.campaign.commands.exploring import Fight, who_comes
from dicetray.campaign.commands.tables import RollTable
from dicetray.campaign.view.table_view import TableView
from dicetray.ui.link import Link
from dicetray.ui.modes.panel import FollowUp
from dicetray.ui.sheets.tables import TablesSheet


def encounter_follow_up(link: Link, view: TableView) -> FollowUp | None:
    entry, state = view.roll.entry, link.state()
    if not entry or entry.struck or view.roll.blank:
        return None
    if entry.is_encounter():
        kept = state.table(state.expedition.dungeon(state.expedition.place).table)
        if not kept:
            return FollowUp(
                "What comes?", "pick a table", lambda: TablesSheet(link, entry).open(), urgent=True
            )
        roll = RollTable(kept.name, entry.hidden, encounter=True)
        return FollowUp("What comes?", kept.name, partial(link.send, roll), urgent=True)
    if foes := who_comes(state, entry):
        who = ", ".join(f"{name} ×{many}" if many > 1 else name for name, many in foes)
        return FollowUp("Fight", who, partial(link.send, Fight(entry.id)), urgent=True)
    return None
