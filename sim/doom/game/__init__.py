"""What Doom's g_game.c does round a level: it follows a demo through deaths, intermissions and later maps."""
