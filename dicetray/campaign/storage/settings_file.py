"""How the window looks and sounds, which is kept with the machine and not with a campaign."""

from pathlib import Path

import msgspec

from dicetray.campaign.log.check_json import to_json
from dicetray.campaign.state import Settings
from dicetray.campaign.storage.files import write_text
from dicetray.files import read_text
from dicetray.mechanics import RuleError

_NAME = "settings.json"
_LONGEST = 100_000


def read_settings(data_folder: Path) -> Settings | None:
    """The machine's settings, or None if their file is missing or damaged."""
    try:
        return msgspec.json.decode(read_text(data_folder / _NAME, _LONGEST), type=Settings)
    except (RuleError, msgspec.MsgspecError):
        return None


def write_settings(data_folder: Path, settings: Settings) -> None:
    write_text(data_folder / _NAME, to_json(settings))
