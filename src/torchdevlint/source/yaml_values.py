"""A YAML text as a flat table. Nothing is constructed, so no tag runs code, and an unknown one does no harm."""

from collections.abc import Iterator
from itertools import islice

import yaml

from torchdevlint.findings import UnreadableSourceError

Keys = tuple[str, ...]
Table = dict[Keys, str]  # a mapping or a list has the empty text, and a list's members are under their positions

MOST_CHARACTERS = 100_000
MOST_VALUES = 10_000
DEEPEST = 50


def table_of(text: str) -> Table:
    """Raises `UnreadableSourceError`."""
    if len(text) > MOST_CHARACTERS:
        raise UnreadableSourceError(f"it is longer than the limit of {MOST_CHARACTERS:,} characters")
    try:
        depth = 0
        for event in yaml.parse(text, yaml.SafeLoader):  # composing recurses
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            _check_depth(depth)
        root = next(yaml.compose_all(text, yaml.SafeLoader), None)
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # the last two for an escape that is no character
        mark = getattr(error, "problem_mark", None)
        raise UnreadableSourceError("it is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None
    found = list(islice(_values(root, (), 0), MOST_VALUES + 1)) if root else []
    if len(found) > MOST_VALUES:
        raise UnreadableSourceError(f"it has more than the limit of {MOST_VALUES:,} values")
    return dict(found)


def _check_depth(depth: int) -> None:
    if depth > DEEPEST:
        raise UnreadableSourceError(f"it is nested deeper than the limit of {DEEPEST}")


def _values(node: yaml.Node, keys: Keys, depth: int, *, is_merged: bool = False) -> Iterator[tuple[Keys, str]]:
    """Of two values under the same keys, the later counts."""
    _check_depth(depth)  # an alias may lead back to its own anchor
    yield keys, node.value if isinstance(node, yaml.ScalarNode) and not node.tag.endswith(":null") else ""
    if isinstance(node, yaml.SequenceNode):
        for position, member in enumerate(reversed(node.value) if is_merged else node.value):
            yield from _values(member, keys if is_merged else (*keys, str(position)), depth + 1)
    elif isinstance(node, yaml.MappingNode):
        for key, held in sorted(node.value, key=lambda pair: pair[0].value != "<<"):
            name = key.value if isinstance(key, yaml.ScalarNode) else ""
            yield from _values(held, keys if name == "<<" else (*keys, name), depth + 1, is_merged=name == "<<")
