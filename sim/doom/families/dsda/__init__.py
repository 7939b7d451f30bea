"""MBF21 as dsda-doom plays it on a map in Hexen's numbering: Hexen format, or the namespace `dsda` or `zdoom`."""
