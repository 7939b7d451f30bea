"""What a map's sectors and control lines do in each port, for `mobjsim inspect` and `mobjsim table`."""
