"""Python itself. Whatever depends on a library is asked of the installed models."""
