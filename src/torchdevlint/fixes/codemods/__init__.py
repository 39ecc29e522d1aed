"""A few kinds of edit. Rules ask for them as data, and `edits` turns them into text."""
