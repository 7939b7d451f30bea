"""Strife. Its air friction is only a rule, `air_friction`, which `play.movement.friction.apply_air_friction` reads."""
