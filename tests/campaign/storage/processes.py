"""Running a script on a data folder, in a process that can be killed."""

import subprocess
import sys
from pathlib import Path

PRELUDE = """
import os, resource, signal, sys
from pathlib import Path
from dicetray.campaign.commands.hand_over import HandOverTo
from dicetray.campaign.commands.log import Strike
from dicetray.campaign.storage.store import Store
from dicetray.campaign.campaign import Campaign
from tests.campaign.evening import do, roll

folder = Path(sys.argv[1])

def start():
    return Campaign(Store(folder))

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def disk_holds(size=resource.getrlimit(resource.RLIMIT_FSIZE)[1]):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
"""


def child(folder, script):
    return subprocess.Popen(
        [sys.executable, "-B", "-u", "-c", PRELUDE + script, folder],
        cwd=Path(__file__).parents[3],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def run(folder, script, code=0):
    with child(folder, script) as process:
        out, err = process.communicate(timeout=180)
    assert (process.returncode, err) == (code, ""), err
    return out.splitlines()
