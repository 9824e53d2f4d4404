"""The commands that work on the stored table: `log`, `backup` and `restore`."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.export import export
from dicetray.campaign.state import State
from dicetray.campaign.storage.backups import read_backup, refuse_own_file, refusing, write_backup
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.exports import export_file
from dicetray.campaign.storage.faults import FAULTS, is_damage
from dicetray.campaign.storage.files import FILE_NAME, default_folder
from dicetray.campaign.storage.recovery import Rescued
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import count

_FORMS = {".csv": "csv", ".json": "json", ".jsonl": "json"}


def print_log(given: Namespace) -> None:
    form = "json" if given.json else "csv" if given.csv else ""
    if given.out:
        _export_log(_existing_table(given), form, given.out)
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and given.csv:
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    export(stored_entries(table_file(given)), form or "text", sys.stdout)


def _export_log(campaign: Path, form: str, out: Path) -> None:
    """Write the rolls that can be read, and only then complain of any that cannot."""
    complaints: list[RuleError] = []

    def readable() -> Iterator[Entry]:
        entry = None
        try:
            for entry in stored_entries(campaign):
                yield entry
        except RuleError as error:
            if entry is None:  # an earlier export is worth more than an empty one
                raise
            complaints.append(error)

    with refusing(f"write {out}"):
        refuse_own_file(out, campaign.parent)
        *_, written = export_file(readable(), form or _FORMS.get(out.suffix.lower(), "text"), out)
    print(f"Wrote {count(written, 'roll')} to {out}")
    if complaints:
        raise complaints[0]


def back_up(given: Namespace) -> None:
    path = _existing_table(given)
    with (
        refusing(f"back up {path} to {given.file}"),
        closing(Database(path, writing=False)) as campaign,
        write_backup(campaign, given.file, path.parent) as backup,
    ):
        if backup.unreadable_state():  # `restore` would refuse it
            raise RuleError(f"Cannot back up {path}: part of its state cannot be read.")
    print(f"Backed up to {given.file}")


def restore(given: Namespace) -> None:
    with refusing(f"restore {given.file}"):  # before the folder is made, or its table upgraded
        read_backup(given.file).close()
    with closing(Store(given.data_dir or default_folder())) as store:
        found = store.notice
        store.restore(given.file)
        print(*filter(None, (found, store.notice)), sep="\n")


def table_file(given: Namespace) -> Path:
    if given.data_dir and not given.data_dir.is_dir():
        raise RuleError(f"There is no folder {given.data_dir}.")
    return Path(given.data_dir or default_folder(), FILE_NAME)


def stored_state(path: Path) -> State:
    """The state, read without changing the file."""
    if not path.exists():
        return State()
    with refusing(f"read {path}"), closing(Database(path, writing=False)) as database:
        return database.state()


def _existing_table(given: Namespace) -> Path:
    path = table_file(given)
    if not path.exists():
        raise RuleError(f"There is no table in {path.parent}.")
    return path


def stored_entries(path: Path) -> Iterator[Entry]:
    """Every roll that can be read; then a RuleError, if any cannot."""
    last = 0
    with refusing(f"read {path}"):
        if not path.exists():
            return
        try:
            with closing(Database(path, writing=False)) as database:
                for entry in database.entries(database.ids()):
                    last = entry.id
                    yield entry
        except FAULTS as error:
            if is_damage(error):
                with closing(Rescued(path)) as rescued:
                    yield from rescued.entries(range(last + 1, rescued.ids().stop))
            raise
    if left_out := database.unreadable:
        rolls = count(len(left_out), "roll")
        raise RuleError(f"Cannot read {rolls} in {path}, starting with roll {min(left_out)}.")


COMMANDS = {"log": print_log, "backup": back_up, "restore": restore}
