"""`mobjsim fit`: finding the settings that best match recorded positions."""
