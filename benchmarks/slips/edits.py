"""The edits that undo a placement. They go by spelling, so as to share no blind spot with the analysis."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

Kind = Literal[
    "input-not-moved",
    "model-not-moved",
    "new-tensor-not-moved",
    "move-not-assigned",
    "numpy-without-cpu",
    "loss-not-detached",
    "buffer-not-registered",
    "layers-in-plain-list",
    "no-map-location",
    "factory-without-device",
]
KINDS: tuple[Kind, ...] = get_args(Kind)

FACTORY = re.compile(
    r"torch\.(zeros|ones|empty|full|eye|arange|linspace|rand|randn|randint|randperm|tensor|as_tensor"
    r"|from_numpy|hann_window|\w*Tensor)\("
)
DEVICE = re.compile(r"device|cuda|gpu|rank|\bdev\b", re.IGNORECASE)
MODEL = re.compile(
    r"(model|net|network|coder|generator|discriminator|actor|critic|policy|classifier)\w*$", re.IGNORECASE
)
BUILT = re.compile(r"(\w+\.)*([A-Z]\w*|\w*(model|net)\w*|from_pretrained)\(")


class Edit(NamedTuple):
    kind: Kind
    node: ast.expr | ast.stmt
    replacement: str


def edits(tree: ast.Module) -> Iterator[Edit]:
    """A seed's draw depends on this order."""
    losses = {ast.unparse(loss) for node in ast.walk(tree) if (loss := receiver_of(node, "backward"))}
    for node in ast.walk(tree):
        yield from undone_moves(node)
        yield from dropped_host_copy(node)
        yield from kept_graph(node, losses)
        yield from unregistered_state(node)
        yield from dropped_keyword(node)


def receiver_of(node: ast.AST, *methods: str) -> ast.expr | None:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in methods:
        return node.func.value
    return None


def moved(node: ast.AST) -> ast.expr | None:
    """What the node sends to a GPU, if it does nothing else."""
    if not isinstance(node, ast.Call):
        return None
    keywords = [keyword for keyword in node.keywords if keyword.arg != "non_blocking"]
    words = [ast.unparse(argument) for argument in (*node.args, *keywords)]
    names_a_gpu = len(words) == 1 and DEVICE.search(words[0]) and "cpu" not in words[0]
    return receiver_of(node, "cuda") or (receiver_of(node, "to") if names_a_gpu else None)


def kind_of_move(receiver: ast.expr) -> Kind:
    text = ast.unparse(receiver)
    if FACTORY.match(text):
        return "new-tensor-not-moved"
    is_built = BUILT.match(text) and not text.startswith(("Variable", "F.", "torch.autograd"))
    return "model-not-moved" if MODEL.search(text) or is_built else "input-not-moved"


def undone_moves(node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Call) and (receiver := moved(node)):
        yield Edit(kind_of_move(receiver), node, f"({ast.unparse(receiver)})")
    if isinstance(node, ast.Assign) and (receiver := moved(node.value)):
        if ast.unparse(receiver) == ast.unparse(node.targets[0]) and kind_of_move(receiver) == "input-not-moved":
            yield Edit("move-not-assigned", node, ast.unparse(node.value))


def dropped_host_copy(node: ast.AST) -> Iterator[Edit]:
    if receiver := receiver_of(node, "numpy"):
        copy = receiver_of(receiver, "detach") or receiver
        if original := receiver_of(copy, "cpu"):
            yield Edit("numpy-without-cpu", copy, f"({ast.unparse(original)})")


def kept_graph(node: ast.AST, losses: set[str]) -> Iterator[Edit]:
    if isinstance(node, ast.AugAssign):
        kept = node.value
    elif isinstance(node, ast.Call) and receiver_of(node, "append") and node.args:
        kept = node.args[0]
    else:
        return
    if (loss := receiver_of(kept, "item", "detach")) and ast.unparse(loss) in losses:
        yield Edit("loss-not-detached", kept, ast.unparse(loss))


def unregistered_state(node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Expr(value=ast.Call(args=[ast.Constant(value=name), value, *_]) as call):
            if (owner := receiver_of(call, "register_buffer")) and not isinstance(value, ast.Constant):
                yield Edit("buffer-not-registered", node, f"{ast.unparse(owner)}.{name!s} = {ast.unparse(value)}")
        case ast.Call(func=function, keywords=[]) if ast.unparse(function).endswith("nn.ModuleList"):
            yield Edit("layers-in-plain-list", function, "list")


def dropped_keyword(node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    name = ast.unparse(node.func)
    if name == "torch.load" and (text := without(node, "map_location")):
        yield Edit("no-map-location", node, text)
    if FACTORY.fullmatch(name + "(") and (text := without(node, "device")):
        if not any(keyword.arg == "device" and "cpu" in ast.unparse(keyword.value) for keyword in node.keywords):
            yield Edit("factory-without-device", node, text)


def without(call: ast.Call, name: str) -> str | None:
    """None if the call lacks that keyword, or has `**options` that may stand in for it."""
    kept = [keyword for keyword in call.keywords if keyword.arg != name]
    if len(kept) == len(call.keywords) or any(keyword.arg is None for keyword in kept):
        return None
    return ast.unparse(ast.Call(call.func, call.args, kept))
