"""The pretend GPU. This is the only part that imports torch, and only a program's own processes import it."""
