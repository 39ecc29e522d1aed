"""Whether a file's process groups are NCCL's."""

from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Const


def backend(facts: FileFacts) -> Site | None:
    """Where NCCL is named, if no other back end may be in use."""
    for _, named in facts.backends:
        value = facts.option_defaults.get(named) if isinstance(named, str) else named
        if not isinstance(value, Const) or str(value.value).lower() != "nccl":
            return None
    return facts.backends[-1][0] if facts.backends else None
