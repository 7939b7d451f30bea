"""Following whole demos, level after level."""
