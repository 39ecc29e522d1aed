"""Which calls are followed, and what the others give."""
