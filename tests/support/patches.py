"""Examples of a DeHackEd patch and of UMAPINFO, and a way to damage them."""

import re

EVERY_BLOCK = b"""Patch File for DeHackEd v3.0

Thing 12 (Imp)
Mass = 50
Width = 1048576
Bits = SOLID+SHOOTABLE+COUNTKILL
MBF21 Bits = LOGRAV
Dropped item = 300
Projectile group = 1
Death frame = 2000

Thing 300
ID # = 3000
Initial frame = 2001
Fast speed = 3

Frame 2000
Duration = 3
Next frame = 2001
Unknown 1 = 2001
Unknown 2 = 128
MBF21 Bits = 1

Frame 2001
Args1 = 300

Pointer 1 (Frame 14)
Codep Frame = 22

[CODEPTR]
Frame 2000 = RandomJump
Frame 2001 = SpawnObject

Weapon 1
Ammo type = 1
Shooting frame = 21
Ammo per shot = 2

Ammo 1
Max ammo = 20

Misc 0
Max Health = 150

Text 4 4
TROOSARG

[STRINGS]
C1TEXT = one \\
  two

[PARS]
par 1 30

[HELPER]
Type = 12
"""

UMAPINFO = b"""// An example.
map MAP01
{
    levelname = "The \\"first\\" }"
    Next = "map05" nextsecret = "MAP31"
    partime = 90 /* seconds */
    intertext = "one\\n", "more"
    intertextsecret = clear
    episode = "M_EPI1", "Start", "s"
    something_new = 1.5, -2, word
    bossaction = DoomImp, 23, 7
    bossaction = DoomImp, 23, 0
    bossaction = Deh_Actor_150, 11, 0
}
map MAP07 { endgame = true nointermission = true bossaction = clear }
map MAP30 { }
map E1M8 { endpic = "-" }
"""

AWKWARD_NUMBERS = (0, 1, -1, 2, 255, 1075, 1076, 32768, 65536, -65536, 2**31 - 1, -(2**31), 10**30)


def mutated(text, chance, most=6):
    """Makes a few changes, each to a number, to a byte, or to the length of the text."""
    for _ in range(chance.randint(1, most)):
        place, sort = chance.randrange(len(text) + 1), chance.random()
        if sort < 0.6 and (numbers := list(re.finditer(rb"-?\d+", text))):
            start, end = chance.choice(numbers).span()
            text = text[:start] + b"%d" % chance.choice(AWKWARD_NUMBERS) + text[end:]
        elif sort < 0.8:
            text = text[:place] + bytes([chance.choice(b'\n\r \t=#\\"\xff[{,')]) + text[place:]
        else:
            text = text[:place] + text[place + chance.randint(1, 12) :]
    return text
