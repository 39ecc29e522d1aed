"""Tests that run programs on torch itself. Everything that needs torch lives here."""
