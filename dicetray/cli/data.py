"""The commands that work on the stored campaign: `log`, `backup` and `restore`."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from dicetray.campaign.campaign import Campaign, Command
from dicetray.campaign.log.entry import Entry
from dicetray.campaign.log.export import export
from dicetray.campaign.state import State
from dicetray.campaign.storage.backups import read_backup, write_backup
from dicetray.campaign.storage.data_folder import DataFolder
from dicetray.campaign.storage.database import Database
from dicetray.campaign.storage.exports import export_file
from dicetray.campaign.storage.faults import FAULTS, cause, explain_faults, is_damage
from dicetray.campaign.storage.files import FILE_NAME, default_folder
from dicetray.campaign.storage.recovery import Recovery
from dicetray.campaign.storage.store import Store
from dicetray.mechanics import RuleError
from dicetray.mechanics.words import count

_FORMS = {".csv": "csv", ".json": "json", ".jsonl": "json"}


def print_log(given: Namespace) -> None:
    form = "json" if given.json else "csv" if given.csv else ""
    if given.out:
        _export_log(_existing_file(given), form, given.out, given.secrets)
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and given.csv:
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    export(stored_entries(campaign_file(given)), form or "text", sys.stdout, given.secrets)


def _export_log(campaign: Path, form: str, out: Path, secrets: bool) -> None:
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

    with explain_faults(f"write {out}"):
        form = form or _FORMS.get(out.suffix.lower(), "text")
        *_, written = export_file(readable(), form, out, campaign.parent, secrets)
    print(f"Wrote {count(written, 'roll')} to {out}")
    if complaints:
        raise complaints[0]


def back_up(given: Namespace) -> None:
    path = _existing_file(given)
    with (
        explain_faults(f"back up {path} to {given.file}"),
        closing(Database(path, writing=False)) as campaign,
        write_backup(campaign, given.file, path.parent) as backup,
    ):
        if backup.unreadable_state():  # `restore` would refuse it
            raise RuleError(f"Cannot back up {path}: part of its state cannot be read.")
    print(f"Backed up to {given.file}")


def restore(given: Namespace) -> None:
    with explain_faults(f"restore {given.file}"):  # before any folder is made, or file upgraded
        read_backup(given.file).close()
    with closing(_open_store(given)) as store:
        found = store.notice
        store.restore(given.file)
        print(*filter(None, (found, store.notice)), sep="\n")


def apply_to_stored(given: Namespace, command: Command) -> State:
    """Change the campaign, and return its new state. Raises RuleError if that cannot be saved."""
    with closing(_open_store(given)) as store:
        if not store.trouble:
            Campaign(store).apply(command)
        if store.trouble:
            raise RuleError(f"Nothing was added: {store.trouble}.")
        if store.notice:
            print(store.notice, file=sys.stderr)
        return store.state


def _open_store(given: Namespace) -> Store:
    """Open the campaign that the window had open last, for writing."""
    data = DataFolder(given.data_dir or default_folder())
    return Store(data.last_open(), data.root)


def campaign_file(given: Namespace) -> Path:
    """The file of the campaign that the window had open last."""
    if given.data_dir and not given.data_dir.is_dir():
        raise RuleError(f"There is no folder {given.data_dir}.")
    return DataFolder(given.data_dir or default_folder()).last_open() / FILE_NAME


def stored_state(path: Path) -> State:
    """The state in a campaign's file, which is only read. It is empty if there is no file."""
    if not path.exists():
        return State()
    with explain_faults(f"read {path}"), closing(Database(path, writing=False)) as database:
        return database.state()


def _existing_file(given: Namespace) -> Path:
    """The campaign's file. Raises RuleError if there is none."""
    path = campaign_file(given)
    if not path.exists():
        raise RuleError(f"There is no campaign in {path.parent}.")
    return path


def stored_entries(path: Path) -> Iterator[Entry]:
    """Yield every roll that the file or its backups hold; then raise RuleError if it is damaged."""
    last, why = 0, "some rolls cannot be read"
    with explain_faults(f"read {path}"):
        if not path.exists():
            return
        try:
            with closing(Database(path, writing=False)) as database:
                for entry in database.entries(database.ids()):
                    if database.unreadable:
                        break
                    last = entry.id
                    yield entry
            if not database.unreadable:
                return
        except FAULTS as error:
            if not is_damage(error):
                raise
            why = cause(error)
        with closing(Recovery(path)) as recovery:
            yield from recovery.entries(range(last + 1, recovery.ids().stop))
    raise RuleError(f"The file {path} is damaged ({why}). {recovery.losses.describe()}")


COMMANDS = {"log": print_log, "backup": back_up, "restore": restore}
