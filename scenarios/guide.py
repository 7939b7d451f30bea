"""One line about each part of a scenario, for the JSON Schema and for the comments that `mobjsim new` writes."""

GUIDE = {
    "port": "Whose rules to follow, by name or complevel. `mobjsim list` shows the ports",
    "tics": "How long each run lasts. In Doom's ports a second is 35 tics",
    "game": "With true, monsters hunt and attack, and the player has weapons",
    "seed": "Random calls are a hash of this, or with game = true the engine's own sequence starts from it",
    "random": "From 0 to 255: every random call gives this",
    "options": "The port's settings. `mobjsim list PORT` shows them, with their defaults",
    "floor": "An endless level floor. In Doom's ports it may have a friction line's length, a surface or a friction",
    "map": "In place of [floor]: wad (a path, or several in order), name, deh, things, skill and so on; or lomm's obj",
    "xg": "Doomsday's XG sector and line types, given here or in DED files",
    "solids": "In lomm, a shape to walk on or into, by a name of yours",
    "classes": "In lomm, changes a class of player",
    "goal": "A box (west, east, south, north, low, high), or a line, sector or exit. goal_tic says when it was reached",
    "kinds": "Changes a kind of mobj, or defines one: like, radius, height, mass, health, speed and so on",
    "mobjs": "A mobj, by a name of yours: its kind, its start (x, y, z and angle), its health, and a player's input",
    "events": "Something that happens just before a tic: op says what, and mobj to whom",
    "sweep": "Any setting, by its dotted path, with a list or { from, to, step }. Every combination is a run",
}
