import os
import subprocess
import sys

import pytest

from cardkit.cli import main


def test_help_lists_every_command():
    command = [sys.executable, "-m", "cardkit", "--help"]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert all(
        f"    {name} " in shown for name in ("lab", "app", "site", "score", "print", "check")
    )


@pytest.mark.parametrize("asking", ["{} --help", "help {}"])
@pytest.mark.parametrize("name", ["lab", "app", "site", "score", "print", "check"])
def test_each_command_has_help(name, asking, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(asking.format(name).split())
    assert stopped.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: cardkit {name}")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["scroe"], "Did you mean 'score'?"),
        (["--port", "70000"], "The nearest is 65535."),
        (["app", "--notebooks", __file__], "test_command_line.py is a file. Name a folder"),
        (["print", __file__], "test_command_line.py is a file. Name a folder"),
    ],
)
def test_bad_input_is_one_line(words, said, capsys):
    assert main(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("cardkit: ")
    assert said in line


@pytest.mark.parametrize("command", ["lab", "app"])
def test_a_server_listens_before_it_gives_its_address(command, tmp_path):
    script = f"""
import os, socket
from cardkit.cli import main
from cardkit.site.serving import LocalServer

def connect(local, port, page):
    os._exit(socket.socket().connect_ex((local.HOST, port)))

LocalServer.announce = connect
main([{command!r}, "--no-browser", "--port", "18888"])
raise SystemExit("It gave no address.")
"""
    private = {f"JUPYTER_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "RUNTIME")}
    assert subprocess.run([sys.executable, "-c", script], env=os.environ | private).returncode == 0
