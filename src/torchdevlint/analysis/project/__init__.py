"""What the whole project shows of one file: its machines, its saved files and its callers."""
