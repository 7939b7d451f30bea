"""`mobjsim diff`: finding where two ports, two settings, or a port and a log diverge."""
