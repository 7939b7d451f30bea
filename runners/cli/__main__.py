"""`python -m mobjsim.runners.cli` is the `mobjsim` command."""

from . import main

main()
