"""Two buttons that save all of a user's progress to a file, and load it on another device."""

from collections.abc import Callable
from datetime import date

from cardkit.core.errors import InputError
from cardkit.core.words import listed
from cardkit.draw.scenes import Tone
from cardkit.draw.templating import render
from cardkit.files.backup import LARGEST, load_backup, save_backup
from cardkit.ui.surface import Surface


class BackupButtons(Surface):
    """``on_load`` is called after a file is loaded, so that the page around can catch up."""

    def __init__(self, on_load: Callable[[], object] | None = None) -> None:
        super().__init__(on_file=self._load)
        self._on_load = on_load
        self._say()

    def _save(self, _act: str) -> None:
        backup = save_backup()
        if backup.records:
            name = f"cardkit-progress-{date.today()}.json"
            self.download(name, backup.content, "application/json")
            text = f"Saved as {name}. On the other device, tap “Load progress” and pick that file."
        else:
            text = "There is nothing to save yet."
        if backup.left_out:
            self._say(f"{text} We could not read {listed(backup.left_out)} to put it in.", "bad")
        else:
            self._say(text)

    def _load(self, name: str, content: bytes) -> None:
        try:
            load_backup(content)
        except InputError as error:
            self._say(f"{name}: {error}", "bad")
            return
        self._say(f"Added {name} to what was here.", "good")
        if self._on_load:
            self._on_load()

    def _say(self, text: str = "", tone: Tone = "info") -> None:
        html = render("ui/backup_buttons.html", text=text, tone=tone, limit=LARGEST + 1)
        self.show(html, self._save, announce=text)
