"""Applying DeHackEd patches to Doom's tables. The result is only data, so a patch needs no compiling."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..formats.dehacked import Edit, Patch
from ..state.game_info import AM_NOAMMO, NUMAMMO, NUMWEAPONS, WP_BFG
from .patch_flags import WEAPON_BITS, bits_of
from .patch_numbers import KindRows, StateRows
from .patching_frames import FramePatcher
from .patching_things import ThingPatcher
from .tables import UNPATCHED, GameTables

# DeHackEd has the names of the first two the wrong way round.
_WEAPON_STATES = {
    "deselect frame": "upstate",
    "select frame": "downstate",
    "bobbing frame": "readystate",
    "shooting frame": "atkstate",
    "firing frame": "flashstate",
}
_WEAPON_KEYS = (*_WEAPON_STATES, "ammo type", "ammo per shot", "mbf21 bits")
_AMMO_KEYS = {"max ammo": "maxammo", "per ammo": "clipammo"}
_MISC_KEYS = {
    "initial health": "initial_health",
    "initial bullets": "initial_bullets",
    "max health": "max_health",
    "max armor": "max_armor",
    "green armor class": "green_armor_class",
    "blue armor class": "blue_armor_class",
    "max soulsphere": "max_soulsphere",
    "soulsphere health": "soulsphere_health",
    "megasphere health": "megasphere_health",
    "bfg cells/shot": "bfg_cells",
}
_INFIGHTS = {202: False, 221: True}  # These are bytes of the original program, which DeHackEd swapped.


class _Patcher:
    def __init__(self) -> None:
        self._problems: list[str] = []
        self._kinds = KindRows()
        self._things = ThingPatcher(self._kinds, self._problems)
        self._frames = FramePatcher(self._kinds, self._problems)
        self._weapons = UNPATCHED.weapons.copy()
        self._ammo = {name: list(getattr(UNPATCHED, name)) for name in _AMMO_KEYS.values()}
        self._values: dict[str, Any] = {}
        self._last_bfg_edit: Edit | None = None

    def _note_problem(self, edit: Edit, problem: str) -> None:
        self._problems.append(str(edit.place.error(problem)))

    def _change_weapon(self, edit: Edit) -> None:
        if not 0 <= edit.number < NUMWEAPONS:
            return self._note_problem(edit, f"there is no weapon {edit.number}. They go from 0 to {NUMWEAPONS - 1}.")
        weapon = self._weapons[edit.number]
        if edit.key in _WEAPON_STATES:
            weapon[_WEAPON_STATES[edit.key]] = edit.value
        elif edit.key == "mbf21 bits":
            weapon["flags"] = bits_of(edit, WEAPON_BITS)
        elif edit.key == "ammo per shot":
            weapon["ammopershot"], weapon["has_own_ammopershot"] = edit.value, True
            self._last_bfg_edit = edit if edit.number == WP_BFG else self._last_bfg_edit
        elif 0 <= edit.value < NUMAMMO or edit.value == AM_NOAMMO:
            weapon["ammo"] = edit.value
        else:
            self._note_problem(edit, f"the ammo type should be from 0 to 3, or 5 for none, not {edit.value}.")

    def _change_ammo(self, edit: Edit) -> None:
        if 0 <= edit.number < NUMAMMO:
            self._ammo[_AMMO_KEYS[edit.key]][edit.number] = edit.value
        else:
            self._note_problem(edit, f"there is no ammo {edit.number}. The types go from 0 to {NUMAMMO - 1}.")

    def apply(self, edit: Edit) -> None:
        match edit.block:
            case "thing":
                self._things.apply(edit)
            case "frame" | "pointer" | "codeptr":
                self._frames.apply(edit)
            case "weapon" if edit.key in _WEAPON_KEYS:
                self._change_weapon(edit)
            case "ammo" if edit.key in _AMMO_KEYS:
                self._change_ammo(edit)
            case "misc" if edit.key in _MISC_KEYS:
                self._values[_MISC_KEYS[edit.key]] = edit.value
                if edit.key == "bfg cells/shot":
                    self._weapons["ammopershot"][WP_BFG] = edit.value
            case "misc" if edit.key == "monsters infight" and edit.value in _INFIGHTS:
                self._values["species_infight"] = _INFIGHTS[edit.value]
            case "helper" if edit.key.startswith("type"):
                self._values["helper"] = self._kinds.name(edit.value) if edit.value > 0 else UNPATCHED.helper

    def _state_rows(self) -> StateRows:
        of_things = [number for states in self._things.states.values() for number in states.values()]
        of_weapons = [number for name in _WEAPON_STATES.values() for number in self._weapons[name].tolist()]
        return StateRows(self._frames.frames, [*self._frames.mentioned(), *of_things, *of_weapons])

    def tables(self) -> GameTables:
        per_shot, rows = self._weapons["ammopershot"][WP_BFG], self._state_rows()
        if self._last_bfg_edit and self._values.get("bfg_cells", per_shot) != per_shot:
            self._note_problem(self._last_bfg_edit, "the BFG's Ammo per shot disagrees with BFG Cells/Shot.")
        for name in _WEAPON_STATES.values():
            self._weapons[name] = [rows[number] for number in self._weapons[name].tolist()]
        states = self._frames.states(rows)  # This comes first, since actions can mention new kinds.
        return GameTables(
            states=states,
            fast_states=self._frames.fast_states(rows),
            kinds=self._things.kinds(rows),
            weapons=self._weapons,
            maxammo=tuple(self._ammo["maxammo"]),
            clipammo=tuple(self._ammo["clipammo"]),
            problems=tuple(self._problems[:1]),
            **self._values,
        )


def apply_patches(patches: Sequence[Patch]) -> GameTables:
    """Later values win. The patches are applied together, because the engine checks the result only at the end."""
    if not patches:
        return UNPATCHED
    patcher = _Patcher()
    for patch in patches:
        for edit in patch.edits:
            patcher.apply(edit)
    return replace(
        patcher.tables(),
        notes=tuple(note for patch in patches for note in patch.notes),
        par_times={name: seconds for patch in patches for name, seconds in patch.par_times.items()},
        text_lengths={name: length for patch in patches for name, length in patch.text_lengths.items()},
    )
