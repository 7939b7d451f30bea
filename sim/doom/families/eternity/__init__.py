"""The Eternity Engine, playing Doom or Heretic."""
