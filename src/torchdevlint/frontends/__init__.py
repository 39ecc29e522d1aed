"""The ways in: the command line, flake8, the language server and pytest. None has logic of its own."""
