"""The facts that make a fix safe, and the edits that carry it out."""
