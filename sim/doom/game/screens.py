"""The screens between two levels: Doom's WI_Ticker and F_Ticker. All that matters is how many records they use up."""

from dataclasses import dataclass

from ..formats.lmp import BT_ATTACK, BT_USE

COUNTING_PAUSES = 175  # The intermission waits for a second before each of its four counts, and after the last.
MAP_TICS, LEAVING_TICS = 140, 10
SKIPPABLE_FROM = 52  # In Doom, a button ends a text screen from this record on.
TEXTSPEED, TEXTWAIT, NEWTEXTWAIT = 3, 250, 1000
LETTERS_IN_A_HURRIED_TIC = 100


@dataclass
class Screens:
    """A place in a demo's records, which each screen moves on. If the demo ends first, so does the screen."""

    buttons: list[int]  # This has the buttons of every record.
    position: int
    attackdown: bool  # These two are the player's marks, by which a press is told from a button that is held.
    usedown: bool

    @property
    def has_ended(self) -> bool:
        return self.position >= len(self.buttons)

    def _takes_button(self) -> bool:
        self.position += 1
        return self.buttons[self.position - 1] != 0

    def _takes_press(self) -> bool:
        """WI_checkForAccelerate."""
        buttons, self.position = self.buttons[self.position], self.position + 1
        fires, uses = buttons & BT_ATTACK != 0, buttons & BT_USE != 0
        is_press = (fires and not self.attackdown) or (uses and not self.usedown)
        self.attackdown, self.usedown = fires, uses
        return is_press

    def wait_for_press(self, most_tics: int | None = None) -> bool:
        """Says whether a press ended the wait."""
        end = len(self.buttons) if most_tics is None else min(self.position + most_tics, len(self.buttons))
        return any(self._takes_press() for _ in range(self.position, end))

    def show_counts(self, percentages: tuple[int, int, int], seconds: int) -> None:
        """Percentages go up by two in a tic, and times by three seconds. Then the screen waits."""
        self.wait_for_press(COUNTING_PAUSES + sum(one // 2 + 1 for one in percentages) + max(seconds, 0) // 3 + 1)
        self.wait_for_press()

    def leave_intermission(self, *, shows_map: bool) -> None:
        if shows_map:
            self.wait_for_press(MAP_TICS)
        for _ in range(min(LEAVING_TICS, len(self.buttons) - self.position)):
            self._takes_press()

    def show_dooms_text(self, length: int, *, is_from_umapinfo: bool) -> None:
        """Any button ends it. Only on a map that UMAPINFO names does it also end by itself."""
        start, last = self.position, self.position + _timeout(length) if is_from_umapinfo else len(self.buttons)
        while self.position < min(last, len(self.buttons)):
            if self._takes_button() and (is_from_umapinfo or self.position - start >= SKIPPABLE_FROM):
                return

    def show_booms_text(self, length: int, *, is_from_umapinfo: bool) -> None:
        """The first press shows the whole text, which then stays until a second press or for a limited time."""
        start = self.position
        if self.wait_for_press(_timeout(length) if is_from_umapinfo else None):
            self.wait_for_press(start + NEWTEXTWAIT + length // LETTERS_IN_A_HURRIED_TIC + 1 - self.position)


def _timeout(length: int) -> int:
    return TEXTWAIT + TEXTSPEED * length + 1
