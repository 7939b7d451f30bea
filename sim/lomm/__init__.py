"""The movement model of Legends of Might and Magic: three dimensions, metres, and no friction."""
