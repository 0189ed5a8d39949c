"""The first answers that are kept on a pupil's device. Nothing replaces one."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from cardkit.files.store import Record, Store

_MOST_HOMEWORKS = 50


def _check(data: Record) -> None:
    for homework in data.values():
        if not isinstance(homework["pupil"], str):
            raise TypeError
        for work in homework["pupils"].values():
            answers = [*work["answers"].values(), *work.get("begun", {}).values()]
            steps = [step for answer in answers for step in list.copy(answer)]
            steps += [step for _, step in list.copy(work["check_up"])]
            if not all(isinstance(each, str) for each in steps):
                raise TypeError
            if not all(type(number) is int and number >= 0 for number, _ in work["check_up"]):
                raise TypeError


def _merge(ours: Record, theirs: Record) -> Record:
    """Add another device's answers. Where both have answered, this device's stand."""
    both = deepcopy(theirs | ours)
    for key, homework in theirs.items():
        for name, work in homework["pupils"].items():
            own = both[key]["pupils"].setdefault(name, work)
            own["answers"] = work["answers"] | own["answers"]
            own["check_up"] = own["check_up"] or work["check_up"]
    return both


class FirstAnswers:
    """One homework's answers, by pupil, as several may share a device."""

    def __init__(self, homework: str) -> None:
        self._key = homework
        self._store = Store("homework", _check, merge=_merge)

    @property
    def problem(self) -> str:
        return self._store.problem

    def last_pupil(self) -> str:
        return str(self._store.read().get(self._key, {}).get("pupil", ""))

    def of(self, name: str) -> Record:
        pupils = self._store.read().get(self._key, {}).get("pupils", {})
        work: Record = pupils.get(name.casefold(), {"answers": {}, "check_up": []})
        return work

    def sit_down(self, name: str) -> None:
        """Remember whose work a reload should show. An empty name is nobody's."""
        self._change(name, lambda work: None)

    def keep(self, name: str, question: str, steps: Sequence[str], seen: object) -> None:
        """``seen`` was the entry when the question was asked: None, or one that no longer fits it.
        Any other is from a second tab, and came first."""

        def add(work: Record) -> None:
            if work["answers"].get(question) == seen:
                work["answers"][question] = list(steps)
                work.pop("begun", None)

        self._change(name, add)

    def keep_begun(self, name: str, question: str, steps: Sequence[str]) -> None:
        """The first steps of an answer that takes several."""
        self._change(name, lambda work: work.update(begun={question: list(steps)}))

    def keep_check_up(self, name: str, place: int, number: int, step: str) -> None:
        """``place`` is how many entries there were when the question was asked."""

        def add(work: Record) -> None:
            if len(work["check_up"]) == place:
                work["check_up"].append([number, step])

        self._change(name, add)

    def _change(self, name: str, change: Callable[[Record], object]) -> None:
        def changed(data: Record) -> Record:
            pupils = deepcopy(data.get(self._key, {}).get("pupils", {}))
            if name:
                change(pupils.setdefault(name.casefold(), {"answers": {}, "check_up": []}))
            others = [item for item in data.items() if item[0] != self._key]
            latest = (self._key, {"pupil": name, "pupils": pupils})
            return dict([*others, latest][-_MOST_HOMEWORKS:])

        self._store.update(changed)
