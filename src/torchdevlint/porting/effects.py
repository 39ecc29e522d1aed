"""What a use does to a tensor. It may change it in place, or only read it, or do neither for sure."""

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups, objects
from torchdevlint.porting import holders, shapes, state
from torchdevlint.porting.holders import Holder, Trail
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import conventions, operators, views

_COMPUTE = (ir.Binary, ir.Unary, ir.Format, ir.Discard, ir.Subscript, ir.If, ir.Assert)
_HAND_ON = (ir.Walrus, ir.Choice, ir.Return, ir.For, ir.Update)  # a trail goes on through these


def changes(scan: Scan, holder: Holder, but: ir.Instruction | None = None) -> bool:
    """Whether the code around this expression changes the tensor in place, or tells it from a copy."""
    node = holder.node
    if (call := ir.call_of(node)) and _changes_argument(scan, call, node):
        return True
    values = lookups.values(node) or objects.attribute_values(node)
    are_collections = all(type(each) is ir.Dict or getattr(each, "kind", "") in ("list", "dict") for each in values)
    if holder.keys or (values and are_collections):
        return False
    match parent := node.parent:
        case ir.Subscript(stored=True):
            return not (but and parent.statement is but.statement) and ir.string_of(parent.key) is None
        case ir.Attribute(_, name, parent=ir.Call(parent=user)):
            return views.changes_receiver(name) or (name == "sort" and type(user) is ir.Discard) or name == "data_ptr"
        case ir.Attribute(_, "data" | "grad" | "requires_grad"):
            return parent.stored
    return type(parent) is ir.Update and parent.target is node


def _changes_argument(scan: Scan, call: ir.Call, given: ir.Instruction) -> bool:
    program, callee, name, keywords = scan.program, scan.callee(call), ir.name_of(call), call.keywords
    is_first = call.args[0].value is given
    if callee.startswith("torch.optim.") or name in views.MAKE_STATE or keywords.get("out") is given:
        return True
    if scan.calls_helper(call) or _is_followed(call):
        return False
    if (
        any(not ir.is_const(keywords[each], False, None) for each in views.WRITE_OPTIONS & keywords.keys())
        or (is_first and ir.is_const(keywords.get("copy"), False) and name == "nan_to_num")
        or (callee in views.UPDATE_STATISTICS and given in call.positional[1:3])
        or (is_first and _is_in_place(call))
    ):
        return True
    if callee.startswith(("torch.", "numpy.", "builtins.", "random.")) or name in ("shuffle", "readinto", "recv_into"):
        return is_first and views.changes_first_argument(name)
    made = [] if program.has_function(name) else objects.constructors(call.func)
    is_changer = any(_is_in_place(_first_layer(scan, each)) or state.is_changing_model(program, each) for each in made)
    return is_changer or any(map(state.changes_argument, program.functions(name)))


def _is_followed(call: ir.Call) -> bool:
    """Its trail goes on inside, where each use is judged."""
    return bool(holders.own_functions(call)) and ir.name_of(call) != "forward"


def _first_layer(scan: Scan, made: ir.Call) -> ir.Call:
    while scan.callee(made) == "torch.nn.Sequential" and made.args and type(first := made.args[0].value) is ir.Call:
        made = first
    return made


def _is_in_place(call: ir.Call) -> bool:
    flag = shapes.argument(call, views.IN_PLACE_FLAGS.get(ir.last_name(call)), "inplace")
    return flag is not None and not ir.is_const(flag, False)


def only_reads(scan: Scan, result: Trail) -> bool:
    """No use changes the tensor, keeps it, or can tell it from a copy."""
    return all(_reads(scan, *each) for each in result.holders)


def _reads(scan: Scan, node: ir.Instruction, keys: holders.Keys) -> bool:
    if call := ir.call_of(node):
        return _takes_to_read(scan, call, node)
    match parent := node.parent:
        case ir.Attribute(_, name):
            return not (parent.stored and not keys) and name not in views.SHOW_THE_MEMORY
        case ir.Compare(operator):
            return operator not in ("is", "is not")
        case ir.Index():  # a dictionary keeps its key
            return not parent.parent.stored
        case ir.Collection(kind):  # a pair that is unpacked or joined at once
            return kind == "tuple" or ir.call_of(parent) is not None
        case ir.Assign(value=handed_on) | ir.Clause(source=handed_on) if handed_on is node:
            return True
    return bool(keys) or isinstance(parent, (*_COMPUTE, *_HAND_ON))


def _takes_to_read(scan: Scan, call: ir.Call, given: ir.Instruction) -> bool:
    callee, name = scan.callee(call), ir.name_of(call)
    if scan.calls_helper(call) or conventions.names_report(name) or conventions.names_loss(name):
        return True
    if callee.startswith("numpy."):  # a later argument may be `out`
        return given not in call.positional[2:]
    if callee in views.READ_ONLY or callee in views.FUNCTIONS or callee in views.SAME_ITEMS:
        return True
    return bool(operators.signature(callee or f"Tensor.{ir.method_of(call)}")) or _is_followed(call)
