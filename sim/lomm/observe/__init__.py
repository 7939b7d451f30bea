"""What is measured of a run. Nothing here affects movement."""
