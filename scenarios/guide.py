"""One line about each part of a scenario, for the JSON Schema and for the comments that `mobjsim new` writes."""

GUIDE = {
    "port": "Whose rules to follow, by name or complevel. `mobjsim list` shows the ports",
    "tics": "How long each run lasts. In Doom's ports a second is 35 tics",
    "seed": "Random calls are a hash of this, so runs that differ in any other setting stay paired",
    "random": "From 0 to 255: every random call gives this",
    "options": "The port's settings. `mobjsim list PORT` shows them, with their defaults",
    "floor": "An endless level floor. In Doom's ports it may have a friction line's length, a surface or a friction",
    "map": "In place of [floor]: wad (a path, or a list in load order), name, things and skill; or lomm's obj",
    "xg": "Doomsday's XG sector and line types, given here or in DED files",
    "solids": "In lomm, a shape to walk on or into, by a name of yours",
    "classes": "In lomm, changes a class of player",
    "goal": "A box, by west, east, south, north, low and high. The results say when each mobj first reached it",
    "kinds": "Changes a kind of mobj, or defines one: like, radius, height, mass, health, speed and so on",
    "mobjs": "A mobj, by a name of yours: its kind, its start (x, y, z and angle), its health, and a player's input",
    "events": "Something that happens just before a tic: op says what, and mobj to whom",
    "sweep": "Any setting, by its dotted path, with a list or { from, to, step }. Every combination is a run",
}
