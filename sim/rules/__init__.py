"""What differs between ports, as data: rules, options, ways of loading a map, and kinds of mobj."""
