"""`mobjsim solve`: finding the values of settings that give a wanted outcome."""
