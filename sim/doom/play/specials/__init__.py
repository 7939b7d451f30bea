"""Lines and sectors that act: the engine's p_spec.c, and the files of doors, lifts, floors, ceilings and teleports.

A family runs these by binding `families.live.family.LIVE_PARTS`, and its worlds are then `LiveWorld` records.
"""
