"""A stored match read back: its snapshot, its clock and its audit."""
