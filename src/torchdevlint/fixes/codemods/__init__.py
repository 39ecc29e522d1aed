"""A few kinds of edit. Rules ask for them as data; only `edits` needs LibCST."""
