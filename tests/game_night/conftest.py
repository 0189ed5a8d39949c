import json

import pytest

from cardkit.cli import main


@pytest.fixture
def score(tmp_path, capsys):
    """The JSON that the command prints, or else its error."""

    def run(content, *options):
        path = tmp_path / "sheet"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["score", str(path), "--json", *options])
        out, error = capsys.readouterr()
        assert bool(status) != bool(out)
        return error if status else json.loads(out)

    return run
