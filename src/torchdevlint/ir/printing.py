"""Instructions as text, for reading what the lowering made: `python -m torchdevlint.ir.printing FILE`."""

import sys
import tokenize
from collections.abc import Iterator

from torchdevlint import ir


def listing(file: ir.File) -> str:
    return "".join(f"{line}\n" for line in _lines(file.body, ""))


def _lines(node: ir.Instruction, indent: str) -> Iterator[str]:
    """Operands come before the instruction that takes them, and regions after it."""
    regions = [each for each in node.operands if isinstance(each, ir.Block | ir.Handler | ir.If)]
    for operand in node.operands:
        if type(node) is ir.Block or operand not in regions:
            yield from _lines(operand, indent) if not isinstance(operand, ir.Name | ir.Const) else ()
    if type(node) is not ir.Block:
        fields = (getattr(node, name) for name in node.__match_args__)
        shown = " ".join(_field(each) for each in fields if each and each not in regions)
        yield f"{indent}%{node.number} = {type(node).__name__.lower()} {shown}".rstrip()
        for position, region in enumerate(regions):
            yield from [f"{indent}then:"] * bool(position)
            yield from _lines(region, indent + "    ")


def _field(held: object) -> str:
    if type(held) is list:
        return f"[{', '.join(map(_field, held))}]"
    if type(held) is ir.Name:
        return held.name if held.stored else ir.qualified(held) or held.name
    if type(held) is ir.Const:
        return repr(held.value)
    return f"%{held.number}" if isinstance(held, ir.Instruction) else getattr(held, "meaning", str(held))


if __name__ == "__main__":
    with tokenize.open(sys.argv[1]) as stream:
        print(listing(ir.read(sys.argv[1], stream.read())), end="")
