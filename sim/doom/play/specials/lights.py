"""Lights: the engine's p_lights.c. They matter only by their random calls, so most worlds keep no light levels."""

from ....batch.values import NONE
from ....jit.compiler import inlined, kernel
from ...fixed import FRACUNIT
from ...state.specials import (
    DOWN,
    FAST_STROBE_IN_STEP,
    FLASH,
    FLICKER,
    GLOW,
    SLOW_STROBE,
    SLOW_STROBE_IN_STEP,
    Effect,
    Light,
    LineType,
    LiveWorld,
)
from ...state.world import Function, Pool
from ..map.sectors import sectors_with_tag
from ..random import Pr, random_for
from ..thinkers import add_thinker
from .movers import is_busy
from .searches import lines_of, neighbour_across

PLAIN_TYPE_BITS = 31

STROBEBRIGHT, FASTDARK, SLOWDARK = 5, 15, 35
GLOWSPEED = 8
FLICKER_TICS, FLICKER_STEP = 4, 16


@kernel
def _light_range(world: LiveWorld, sector: int) -> tuple[int, int]:
    """Gives the least of a sector's light and its neighbours', and the greatest of 0 and its neighbours'."""
    darkest, brightest = world.light_levels[sector], 0
    for line in lines_of(world, sector):
        if (other := neighbour_across(world, line, sector)) != NONE:
            darkest, brightest = min(darkest, world.light_levels[other]), max(brightest, world.light_levels[other])
    return darkest, brightest


@inlined
def _roll(world: LiveWorld, light: Light) -> int:
    return random_for(world, light.sector, Pr.lights)


@kernel
def start_light(world: LiveWorld, sector: int, kind: int) -> None:
    """P_SpawnLightFlash and its kin. `kind` is a type of sector."""
    if len(world.light_levels) == 0:
        return
    if world.live.light_count == len(world.lights):
        world.overflow |= Pool.LIGHTS.value
        return
    light = world.lights[world.live.light_count]
    add_thinker(world, Function.LIGHT, world.live.light_count)
    world.live.light_count += 1
    light.sector, light.kind = sector, kind
    light.darkest, light.brightest = _light_range(world, sector)[0], world.light_levels[sector]
    if kind == FLASH:
        light.count = (_roll(world, light) & 64) + 1
    elif kind == GLOW:
        light.count = DOWN
    elif kind == FLICKER:
        light.count, light.darkest = FLICKER_TICS, light.darkest + FLICKER_STEP
    else:
        light.darkest = 0 if light.darkest == light.brightest else light.darkest
        light.dark_tics = SLOWDARK if kind in (SLOW_STROBE, SLOW_STROBE_IN_STEP) else FASTDARK
        light.count = 1 if kind in (SLOW_STROBE_IN_STEP, FAST_STROBE_IN_STEP) else (_roll(world, light) & 7) + 1


@kernel
def _next_phase(world: LiveWorld, light: Light, level: int) -> tuple[int, int]:
    """T_LightFlash, T_FireFlicker and T_StrobeFlash. Gives the new level, and how long it lasts."""
    if light.kind == FLASH:
        roll = _roll(world, light)
        return (light.darkest, (roll & 7) + 1) if level == light.brightest else (light.brightest, (roll & 64) + 1)
    if light.kind == FLICKER:
        dimming = FLICKER_STEP * (_roll(world, light) & 3)
        return light.darkest if level - dimming < light.darkest else light.brightest - dimming, FLICKER_TICS
    return (light.brightest, STROBEBRIGHT) if level == light.darkest else (light.darkest, light.dark_tics)


@inlined
def run_light(world: LiveWorld, light: Light) -> None:
    if light.kind == GLOW:
        level = world.light_levels[light.sector] + light.count * GLOWSPEED
        if level <= light.darkest if light.count == DOWN else level >= light.brightest:
            light.count = -light.count
        else:
            world.light_levels[light.sector] = level
    else:
        light.count -= 1
        if light.count == 0:
            world.light_levels[light.sector], light.count = _next_phase(world, light, world.light_levels[light.sector])


@kernel
def switch_lights(world: LiveWorld, kind: LineType, tag: int) -> None:
    """EV_LightTurnOn, EV_TurnTagLightsOff and EV_StartLightStrobing."""
    level = kind.offset
    for sector in sectors_with_tag(world, tag):
        if kind.effect == Effect.STROBE:
            if not (world.rules.planes_share_a_slot and is_busy(world, sector, True)):
                start_light(world, sector, SLOW_STROBE)
                world.sectors[sector].special &= ~PLAIN_TYPE_BITS
        elif len(world.light_levels) > 0:
            darkest, brightest = _light_range(world, sector)
            if kind.effect == Effect.DARKEST_LIGHT:
                level = darkest
            elif kind.effect == Effect.BRIGHTEST_LIGHT and (level == 0 or not world.rules.searches_as_in_doom):
                level = brightest
            world.light_levels[sector] = level


@kernel
def light_partway(world: LiveWorld, tag: int, fraction: int) -> None:
    """MBF's EV_LightTurnOnPartway."""
    fraction = min(max(fraction, 0), FRACUNIT)
    if len(world.light_levels) > 0:
        for sector in sectors_with_tag(world, tag):
            darkest, brightest = _light_range(world, sector)
            world.light_levels[sector] = fraction * brightest + (FRACUNIT - fraction) * darkest >> 16
