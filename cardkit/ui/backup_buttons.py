"""All of a user's kept work: a list of it, and buttons that save it to a file and load one."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Any, cast

from cardkit.core.errors import InputError
from cardkit.core.words import counted, listed
from cardkit.draw.controls import Button, FileButton
from cardkit.draw.pages import Group, Message, Page, Text, Tone, row, stack
from cardkit.files.backup import LARGEST, all_work, load_backup, save_backup
from cardkit.files.kept import NEARLY_FULL, Entry, Kept
from cardkit.files.shelf import digest, is_nearly_full
from cardkit.ui.kept_list import KeptList
from cardkit.ui.panel import Window

_WHY = (
    "Your progress, games and evenings stay on this device. "
    "Save them in one file to keep them safe, or to take them with you."
)


class BackupButtons:
    """Part of a widget's page. ``on_change`` is called when work is loaded, deleted or brought
    back. ``merging`` gives, by kind, each ``Kept`` that adds a copy to the one in use."""

    def __init__(
        self,
        window: Window,
        on_change: Callable[[], object],
        merging: Callable[[], Mapping[str, Kept[Any]]],
    ) -> None:
        self._window, self._on_change, self._merging = window, on_change, merging
        self._list = KeptList(all_work, on_delete=self._deleted, on_bring_back=self._bring_back)
        self.is_open = False
        self._message = Message("")

    def page(self) -> Page:
        is_open, said = self.is_open, self._message.text
        return stack(
            Text(_WHY, "soft"),
            Message(NEARLY_FULL if is_nearly_full() and not is_open else "", "bad"),
            row(
                Button("Save progress", self._save, "quiet"),
                FileButton("Load progress", self._load, ".json", LARGEST + 1),
                Button("Kept work", self._switch_list, "quiet", pressed=is_open, focus=True),
            ),
            Group([self._message], in_view=said) if said else None,
            Group([self._list.page()], in_view="" if said else "list") if is_open else None,
        )

    def _switch_list(self) -> None:
        self.is_open, self._message = not self.is_open, Message("")

    def _save(self) -> None:
        backup = save_backup()
        if backup.records:
            name = f"cardkit-progress-{date.today()}.json"
            self._window.download(name, backup.content, "application/json")
            text = (
                f"Saved as {name}. On the other device, press “Load progress” and pick that file."
            )
        else:
            text = "There is nothing to save yet."
        if backup.left_out:
            self._say(f"{text} We could not read {listed(backup.left_out)} to put it in.", "bad")
        else:
            self._say(text)

    def _load(self, name: str, content: bytes) -> None:
        before = list(all_work())
        try:
            left_out = load_backup(content)
        except InputError as error:
            self._say(f"{name}: {error}", "bad")
            return
        for kept in self._merging().values():
            for key in {entry.key for entry in kept.entries()}:
                kept.get(key)  # Reading merges its copies, which then no longer differ.
        self._on_change()
        said = _what_was_loaded(name, before, list(all_work()))
        if left_out:
            what = counted(left_out, "older item")
            said.append(f"This device has no room for {what}, so keep the file.")
        text = " ".join(said) or f"{name} has nothing newer than what is here."
        self._say(text, "bad" if left_out else "good")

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

    def _say(self, text: str, tone: Tone = "info") -> None:
        self._message = Message(text, tone)
        self._window.say(text)


def _content(entry: Entry) -> str:
    copy = entry.copy
    return digest([copy.kind, copy.key, copy.data] if copy else str(entry.path))


def _what_was_loaded(name: str, before: list[Entry], after: list[Entry]) -> list[str]:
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
    return said
