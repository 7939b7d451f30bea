"""What differs between ports, as data: their rules, their options, and how they load a map."""
