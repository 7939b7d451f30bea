"""Reads a map's header, the text in its marker lump, for what Legacy's FraggleScript does when the level starts."""

import re

_SECTION = re.compile(r"^[ \t]*+\[([^\]\n]*+)\]", re.M)
_NOT_CODE = re.compile(r'"(?:[^"\\\n]|\\.)*+"|//[^\n]*+|/\*.*?(?:\*/|\Z)', re.S)
_TOKEN = re.compile(r"\w++|\S")
_MOVING_KEY = re.compile(r"^[ \t]*+(?:gravity|consolecmd)\b", re.M)
# Each of these words calls a function, or may stand before a bracket, and changes nothing that moves.
_HARMLESS_WORDS = """
    if elseif else while for break continue return goto print rnd prnd beep clock wait tagwait scriptwait scriptrunning
    tip timedtip message gameskill gamemode playermsg playertip playeringame playername skincolor objx objy objz
    objsector objdead lightlevel fadelight colormap pointtoangle pointtodist startsound startsectorsound ambientsound
    startambiantsound changemusic newhupic createpic deletehupic modifyhupic modifypic sethupicdisplay setpicvisible
    setlinetexture checkcvar max min abs sin asin cos acos tan atan exp log sqrt floor pow
"""
_HARMLESS = frozenset(_HARMLESS_WORDS.split())
_NEEDING_NO_BRACKETS = ("exitlevel", "exitsecret", "kill", "removeobj")


def _sections(header: bytes) -> dict[str, str]:
    _, *parts = _SECTION.split(header.decode("latin-1").lower())
    bodies: dict[str, list[str]] = {}
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        bodies.setdefault(name.strip(), []).append(body)
    return {name: "\n".join(found) for name, found in bodies.items()}


def _scripts(text: str) -> dict[str, list[str]]:
    """Gives the tokens of each numbered script. Those outside all of them, which run at once, have an empty name."""
    scripts: dict[str, list[str]] = {"": []}
    current, depth = scripts[""], 0
    for token in _TOKEN.findall(_NOT_CODE.sub(" ", text)):
        if token == "{" and depth == 0 and current[-2:-1] == ["script"]:
            current = scripts.setdefault(current[-1].lstrip("0") or "0", [])
        depth += (token == "{") - (token == "}")
        current.append(token)
        current = current if depth > 0 else scripts[""]
    return scripts


def acts_at_start(header: bytes) -> bool:
    """Says whether a key, the level's own script, or a script that it starts, could change how anything moves."""
    sections = _sections(header)
    scripts, waiting = _scripts(sections.get("scripts", "")), [""]
    while waiting:
        tokens = scripts.pop(waiting.pop(), [])
        for place, word in enumerate(tokens):
            following = tokens[place + 1 : place + 4]
            if word == "startscript" and following[::2] == ["(", ")"] and following[1].isdigit():
                waiting.append(following[1].lstrip("0") or "0")
            elif word in _NEEDING_NO_BRACKETS or (
                word.isidentifier() and word not in _HARMLESS and (following[:1] == ["("] or tokens[place - 1] == ".")
            ):
                return True
    return bool(_MOVING_KEY.search(sections.get("level info", "")))
