"""The short cuts. Each gives exactly what the exact path would, and `--no-vector` turns them all off."""
