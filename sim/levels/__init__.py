"""From a WAD's bytes to the tables that kernels read. Kernels check no bounds, so every index is checked here."""
