"""From the settings of a scenario to the tables that the kernels read."""
