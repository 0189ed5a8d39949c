#!/usr/bin/env python3
"""Start cardkit from this folder, with nothing installed but Python 3.11 or newer.

    python3 run.py            open the course in JupyterLab
    python3 run.py test ...   run the tests; further arguments go to pytest
    python3 run.py ...        any other arguments go to `cardkit`: try --help

All that it installs goes into the folder .venv, beside this file.
"""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
import venv
from contextlib import contextmanager
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECORD = VENV / "cardkit-installed.json"
UNFINISHED = VENV / "cardkit-installing"
LOCK = VENV / "cardkit.lock"
EXTRAS = ("site", "test")
PIP_ZIPAPP = "https://bootstrap.pypa.io/pip/pip.pyz"


def works(*command):
    try:
        return subprocess.run([*map(str, command)], capture_output=True).returncode == 0
    except OSError:
        return False


def make_environment():
    if works(PYTHON, "-c", ""):
        return
    if (VENV / "pyvenv.cfg").exists():
        # Its Python has gone, as after a system upgrade, so nothing that is in it can be used.
        for path in set(VENV.iterdir()) - {LOCK}:
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
    venv.create(VENV, symlinks=os.name != "nt")


def try_to_lock(file):
    """The system lets go when the process ends, so an install that was killed holds up no other."""
    try:
        if os.name == "nt":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def one_at_a_time():
    VENV.mkdir(exist_ok=True)
    with LOCK.open("ab") as file:
        if not try_to_lock(file):
            print("Another run.py is installing cardkit. Waiting for it.", file=sys.stderr)
            while not try_to_lock(file):
                time.sleep(0.5)
        yield


def get_pip():
    """Debian and Ubuntu leave ensurepip out, so any other pip may have to lend a hand."""
    if works(PYTHON, "-m", "pip", "--version"):
        return
    lenders = [[sys.executable, "-m", "pip"], ["pip3"], ["pip"]]
    ways = [
        [PYTHON, "-m", "ensurepip"],
        *([*pip, "--python", PYTHON, "install", "--ignore-installed", "pip"] for pip in lenders),
        ["uv", "pip", "install", "--python", PYTHON, "--reinstall", "pip"],
    ]
    if any(works(*way) and works(PYTHON, "-m", "pip", "--version") for way in ways):
        return
    zipapp = VENV / "pip.pyz"
    advice = "On Debian or Ubuntu, `sudo apt install python3-venv` provides it."
    try:
        with urllib.request.urlopen(PIP_ZIPAPP, timeout=60) as reply, zipapp.open("wb") as file:
            shutil.copyfileobj(reply, file)
    except OSError as error:
        sys.exit(f"This Python has no pip, and it could not be downloaded ({error}). {advice}")
    if not works(PYTHON, zipapp, "install", "--ignore-installed", "pip"):
        sys.exit(f"This Python has no pip, and it could not be installed. {advice}")


def read_record():
    try:
        record = json.loads(RECORD.read_bytes())
        return record["project"], set(record["extras"])
    except (OSError, ValueError, KeyError, TypeError):
        return None, set()


def project_stamp():
    return hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()


def is_installed(wanted):
    project, extras = read_record()
    is_whole = not UNFINISHED.exists() and works(PYTHON, "-c", "")
    return project == project_stamp() and wanted <= extras and is_whole


def prepare(wanted):
    """Install what is missing. When nothing is, this needs no network and takes no time."""
    if not is_installed(wanted):
        with one_at_a_time():
            if not is_installed(wanted):
                install(wanted)


def install(wanted):
    make_environment()
    project, (_, extras), interrupted = project_stamp(), read_record(), UNFINISHED.exists()
    print(f"Installing cardkit into {VENV}. This takes a few minutes, once.", file=sys.stderr)
    get_pip()
    extras = sorted(extras | wanted)
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    command += ["--prefer-binary", "--editable", f".[{','.join(extras)}]" if extras else "."]
    if interrupted:
        # pip would take a half-written package for a whole one.
        command.append("--ignore-installed")
    UNFINISHED.touch()
    status = subprocess.call(command, cwd=ROOT, stdout=sys.stderr)
    if status == 0:
        RECORD.write_text(json.dumps({"project": project, "extras": extras}), encoding="utf-8")
    if status == 0 or (status == 1 and not interrupted):
        UNFINISHED.unlink()
    if status != 0:
        sys.exit("The install failed; pip says why above. Check the network and run this again.")


def hand_over(*arguments):
    """Become the environment's Python, so that Ctrl+C and the exit status are its own."""
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    command = [str(PYTHON), "-m", *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"cardkit needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else None
    prepare({command}.intersection(EXTRAS))
    if command == "test":
        os.chdir(ROOT)
        # A notebook's cells share a kernel, so each file has to stay with one worker.
        # Browser tests often wait, so three workers keep two cores busy.
        workers = ["-n", "3", "--dist", "loadfile", "--no-loadscope-reorder"]
        hand_over("pytest", *workers, *arguments[1:])
    else:
        hand_over("cardkit", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"cardkit could not be set up: {error}")
