"""All of a user's kept work: a list of it, and buttons that save it to a file and load one."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, cast

from cardkit.core.errors import InputError
from cardkit.core.words import counted, listed
from cardkit.draw.old_scenes import Tone
from cardkit.draw.templating import render
from cardkit.files.backup import LARGEST, all_work, load_backup, save_backup
from cardkit.files.kept import NEARLY_FULL, Entry, Kept
from cardkit.files.shelf import digest, is_nearly_full
from cardkit.ui.old_kept_list import KeptList
from cardkit.ui.old_surface import Surface


class BackupButtons(Surface):
    """``on_change`` is called when work is loaded, deleted or brought back, so that the page around
    can catch up. ``merging`` gives, by kind, each ``Kept`` that adds a copy to the one in use."""

    def __init__(
        self,
        on_change: Callable[[], object] = lambda: None,
        merging: Callable[[], Mapping[str, Kept[Any]]] = dict,
    ) -> None:
        super().__init__(on_file=self._load)
        self._on_change, self._merging = on_change, merging
        self._list = KeptList(all_work, on_delete=self._deleted, on_bring_back=self._bring_back)
        self._is_open = False
        self._say()

    def catch_up(self) -> None:
        if self._is_open or is_nearly_full():
            self._draw()

    def _pressed(self, act: str) -> None:
        self._text = ""
        if act == "save":
            self._save()
        elif act == "list":
            self._is_open = not self._is_open
        else:
            self._list.act(act)
        self._draw()

    def _save(self) -> None:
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
        before = list(all_work())
        try:
            load_backup(content)
        except InputError as error:
            self._say(f"{name}: {error}", "bad")
            return
        for kept in self._merging().values():
            for key in {entry.key for entry in kept.entries()}:
                kept.get(key)  # Reading merges its copies, which then no longer differ.
        self._on_change()
        self._say(_what_was_loaded(name, before, list(all_work())), "good")

    def _deleted(self, entry: Entry) -> None:
        self._on_change()
        self._say(f"Deleted “{entry.title}”.")

    def _bring_back(self, entry: Entry) -> None:
        assert entry.copy
        kind, any_record = entry.copy.kind, cast("type[Any]", Any)
        kept = self._merging().get(kind) or Kept(any_record, kind, title=lambda _: entry.title)
        kept.bring_back(entry)
        self._on_change()
        self._say(kept.problem or f"“{entry.title}” is back.", "bad" if kept.problem else "good")

    def _say(self, text: str = "", tone: Tone = "info") -> None:
        self._text, self._tone = text, tone
        self._draw()

    def _draw(self) -> None:
        html = render(
            "ui/backup_buttons.html",
            text=self._text,
            tone=self._tone,
            limit=LARGEST + 1,
            work=self._list.html() if self._is_open else "",
            warning=NEARLY_FULL if is_nearly_full() and not self._is_open else "",
        )
        self.show(html, self._pressed, announce=self._text)


def _content(entry: Entry) -> str:
    copy = entry.copy
    return digest([copy.kind, copy.key, copy.data] if copy else str(entry.path))


def _what_was_loaded(name: str, before: list[Entry], after: list[Entry]) -> str:
    known, paths = set(map(_content, before)), {each.path for each in before}
    in_use = {_content(each) for each in before if each.stands}
    beside = [each for each in after if each.copy and not each.stands and each.path not in paths]
    rivals = [each for each in beside if each.copy and not each.copy.put_aside]
    put_aside = [each for each in beside if each not in rivals and _content(each) in in_use]
    added = sum(_content(each) not in known for each in after)
    said = [f"Added {counted(added, 'item')} from {name}."] if added else []
    if rivals:
        what = counted(len(rivals), "item")
        said.append(f"The two devices differ on {what}, so both copies are under “Kept work”.")
    if put_aside:
        what = counted(len(put_aside), "item")
        said.append(f"The other device started {what} again. “Kept work” can bring yours back.")
    return " ".join(said) or f"{name} has nothing newer than what is here."
