"""Prints a verdict before its probability is known, and shows on a terminal how the sampling goes."""

import sys
from time import monotonic
from typing import Any

from reasoner.answers.display import harmless
from reasoner.cli.terminal import show, warn
from reasoner.session import Watcher

PATIENCE = 1.0  # seconds before a bar appears


class Progress(Watcher):
    """The output keeps its order, so only the first answer can begin early. A terminal is told the other verdicts."""

    def __init__(self, questions: int, *, shows_verdict: bool) -> None:
        self._shows_verdict, self._is_alone = shows_verdict, questions == 1
        self._verdicts: dict[int, tuple[str, str]] = {}
        self._begun = ""
        self._start = monotonic()
        self._bar: Any = None

    def decided(self, position: int, question: str, verdict: str) -> None:
        if self._shows_verdict and not position and not self._verdicts:
            self._begun = harmless(f"{question}\n{verdict}")
            show(self._begun, end="")
        self._verdicts[position] = question, verdict

    def sampling(self, done: float) -> None:
        if self._bar is None and monotonic() - self._start > PATIENCE and sys.stderr and sys.stderr.isatty():
            from tqdm import tqdm

            is_in_place = bool(self._begun) and self._is_alone
            if not is_in_place:
                listed = (f"{verdict}: {question}" for _, (question, verdict) in sorted(self._verdicts.items()))
                warn("\n".join([""] * bool(self._begun) + [*listed]))
            label = f"{self._verdicts[0][1]}; sampling" if is_in_place else "sampling"
            self._bar = tqdm(desc=label, total=100, leave=False, miniters=0, bar_format="{l_bar}{bar}| {elapsed}")
        if self._bar is not None:
            self._bar.update(max(0, int(100 * done) - self._bar.n))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            if sys.stdout and sys.stdout.isatty():  # the bar has taken the place of what was begun
                self._begun = self._begun[: self._begun.rfind("\n") + 1] if self._is_alone else ""

    def rest_of(self, text: str) -> str:
        """What is still to be printed of an answer."""
        begun, self._begun = self._begun, ""
        return text.removeprefix(begun) if text.startswith(begun) else f"\n{text}"
