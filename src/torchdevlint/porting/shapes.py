"""The forms in which code names CUDA."""

from __future__ import annotations

from itertools import chain

import libcst as cst

from torchdevlint.porting import holders
from torchdevlint.porting.scan import Scan
from torchdevlint.fixes.proofs import objects
from torchdevlint.semantics import conventions, cuda, guarantees, operators, views
from torchdevlint.source import syntax

_TEMPLATES = ("cuda:%d", "cuda:%s", "cuda:%i", "cuda:{}", "cuda:{0}", "cuda:{:d}")


def text_of(node: cst.CSTNode | None) -> str:
    if type(node) is cst.FormattedString and len(node.parts) == 1:
        return getattr(node.parts[0], "value", "")
    value = node.evaluated_value if type(node) is cst.SimpleString else ""
    return value if isinstance(value, str) else ""


def is_cuda_name(node: cst.CSTNode | None) -> bool:
    """`"cuda"` or `"cuda:1"`."""
    return (cuda.parse_device(text_of(node)) or ("",))[0] == "cuda"


def formatted_index(node: cst.CSTNode) -> cst.BaseExpression | None:
    """`i` in `f"cuda:{i}"`, `"cuda:%d" % i`, `"cuda:" + str(i)` and `"cuda:{}".format(i)`."""
    match node:
        case cst.FormattedString(
            parts=[cst.FormattedStringText(value="cuda:"), cst.FormattedStringExpression(format_spec=None) as part]
        ):
            return part.expression
        case cst.BinaryOperation(operator=cst.Modulo()) if text_of(node.left) in _TEMPLATES:
            return node.right.elements[0].value if type(node.right) is cst.Tuple and node.right.elements else node.right
        case cst.BinaryOperation(operator=cst.Add()) if text_of(node.left) == "cuda:":
            given = syntax.positional(node.right) if type(node.right) is cst.Call else []
            return given[0] if len(given) == 1 and syntax.callee_path(node.right) == "str" else node.right
        case cst.Call(
            func=cst.Attribute(attr=cst.Name(value="format")) as method, args=[cst.Arg(keyword=None, star="")]
        ):
            return node.args[0].value if text_of(method.value) in _TEMPLATES else None
        case cst.Call(
            func=cst.Attribute(attr=cst.Name(value="format")) as method, args=[cst.Arg(keyword=cst.Name(value=key))]
        ):
            return node.args[0].value if text_of(method.value) == f"cuda:{{{key}}}" else None
    return None


def is_built_from_cuda(node: cst.CSTNode) -> bool:
    """A string that starts with the word, in whatever way it goes on."""
    if type(node) is cst.FormattedString:
        return getattr(next(iter(node.parts), None), "value", "") in ("cuda:", "cuda") and len(node.parts) > 1
    if type(node) is cst.BinaryOperation and type(node.operator) is cst.Add:
        return text_of(node.left) in ("cuda", "cuda:") or is_built_from_cuda(node.left)
    return False


def device_object(scan: Scan, node: cst.CSTNode) -> str:
    """`cuda:0` in `torch.device("cuda:0")`."""
    given = syntax.positional(node) if type(node) is cst.Call and scan.callee(node) == "torch.device" else []
    return text_of(given[0]) if len(given) == 1 and is_cuda_name(given[0]) else ""


def is_cuda_move(scan: Scan, node: cst.CSTNode) -> bool:
    if syntax.method_of(node) != "cuda" or type(node) is not cst.Call:
        return False
    return not ("cuda" in scan.survey.functions and node.args and scan.qualified(node.func))


def cuda_type(scan: Scan, node: cst.CSTNode) -> str:
    """The full name, for `torch.cuda.FloatTensor` and its kin, in code or in a string."""
    is_read = isinstance(node, cst.Name | cst.Attribute) and node not in scan.flow.stored
    name = scan.qualified(node) if is_read and scan.flow.name_of(node).endswith("Tensor") else text_of(node)
    return name if name in cuda.CUDA_TYPES else ""


def is_setting(scan: Scan, node: cst.CSTNode) -> bool:
    """Settings, imported modules and `self` have attributes with the names of a tensor's."""
    return conventions.names_settings(syntax.last_name(node)) or bool(scan.qualified(node))


def is_layer(scan: Scan, node: cst.CSTNode) -> bool:
    callee = scan.callee(node).removesuffix(".from_pretrained")
    return callee.startswith("torch.nn.") and callee.rpartition(".")[2][0].isupper() and callee not in guarantees.MAKERS


def is_module(scan: Scan, node: cst.CSTNode) -> bool:
    """By how it is made, or by what is done with it or with its moved self."""
    flow, receiver = scan.flow, syntax.receiver_under(node, guarantees.MOVES | {"train", "eval", "half", "float"})
    if type(receiver) is cst.Call and scan.calls_mover(receiver):
        receiver = receiver.args[0].value
    made = objects.constructors(flow, receiver)
    if syntax.dotted(receiver) == "self" or any(
        is_layer(scan, each) or flow.name_of(each) in scan.survey.modules for each in made
    ):
        return True
    reads = (read for each in (receiver, *flow.targets_of(node)) for read in holders.readers(flow, each))
    return any(
        flow.attribute_on(each) in views.MODULE_METHODS or type(flow.parents[each]) is cst.Call
        for each in chain([node], reads)
        if type(each) is not cst.Attribute or not _is_torch_member(scan, each)
    )


def _is_torch_member(scan: Scan, member: cst.Attribute) -> bool:
    """`x.mean()` and `torch.autograd.grad(...)` are no reads of `self.mean` and `x.grad`."""
    is_method = operators.signature(f"Tensor.{member.attr.value}") and syntax.dotted(member.value) != "self"
    return bool(is_method) or scan.flow.qualified(member).startswith("torch.")


def values_of(scan: Scan, node: cst.CSTNode) -> list[cst.CSTNode]:
    """What a variable was given, or else the expression itself."""
    given = [each.value for each in scan.flow.definitions(node)] if type(node) is cst.Name else []
    return [each for each in given if each] if given and all(given) else [node]


def argument(call: cst.Call, position: int | None, *names: str) -> cst.BaseExpression | None:
    given, keywords = syntax.positional(call), syntax.keywords(call)
    if position is not None and position < len(given):
        return given[position]
    return next((keywords[name] for name in names if name in keywords), None)


def is_spread(call: cst.Call) -> bool:
    return any(part.star for part in call.args)


def chosen_in(scan: Scan, node: cst.CSTNode) -> cst.CSTNode:
    """The largest expression that may have this one's value, through `a if c else b` and `a or b`."""
    parent = scan.flow.parents[node]
    is_option = (type(parent) is cst.IfExp and node is not parent.test) or isinstance(
        parent, cst.BooleanOperation | cst.NamedExpr
    )
    return chosen_in(scan, parent) if is_option else node


def options(node: cst.CSTNode) -> list[cst.CSTNode]:
    return [*options(node.body), *options(node.orelse)] if type(node) is cst.IfExp else [node]


def receiving_names(scan: Scan, node: cst.CSTNode) -> list[str]:
    """What the expression's value is called: by a variable, a keyword, a parameter, a key or a function."""
    flow = scan.flow
    parent = flow.parents[node]
    match parent:
        case cst.Arg(keyword=cst.Name(value=name)) | cst.Param(name=cst.Name(value=name)):
            return [name]
        case cst.DictElement() if parent.value is node:
            return [text_of(parent.key)]
        case cst.Return() if function := flow.function(node):
            return [function.name.value]
        case cst.Element() if type(pair := flow.parents[flow.parents[parent]]) is cst.Assign:
            targets = getattr(pair.targets[0].target, "elements", ())
            return [syntax.last_name(each.value) for each in targets if flow.assigned_to(each.value) is node]
    return [syntax.last_name(target) for target in flow.targets_of(node)]
