"""The state of a run, and the joining of paths. Knows no library and no rule."""
