"""What runs inside the user's program. Only `pretend` imports torch."""
