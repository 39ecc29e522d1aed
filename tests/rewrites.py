"""Rewrites that keep a program's meaning. Each takes a Source and yields edits: (start, end, new text)."""

import ast
import builtins
import io
import re
import symtable
import tokenize
import zlib
from collections import Counter
from itertools import accumulate, cycle, pairwise

# What an analysis might look for in the text, and must not find in comments or docstrings.
KEYWORDS = """\
cuda CUDA gpu mps cpu device x.cuda() x.cuda(1) x.cpu() x.to(device) x.device 'cuda:0' "cuda:1" "auto" use_cuda
torch.cuda.is_available() torch.cuda.set_device(0) torch.set_default_device('cuda') set_default_tensor_type(
PIL COMPILE parallel distributed DataParallel DistributedDataParallel init_process_group("nccl") backend platform
if __name__ == "__main__": argparse subprocess localhost set_start_method('spawn') CUDA_VISIBLE_DEVICES local_rank
Dataset numpy np x.numpy() x.item() x.tolist() x.detach() torch.zeros(1) zeros_like( x.shape x.type_as( open(
loss.backward() retain_grad( set_grad_enabled no_grad zero_grad( criterion( training_step model.eval() x.half()
global x, model, device, total
return torch.tensor(x)
self.x = 1; self.model = model.to(device); setattr(self, 'x', 1); register_buffer('mask' ModuleList add_module
def f( def forward(self, x): class Net( yield lambda locals() **kwargs device=None isinstance( hasattr( .module
for layer in self.layers: layer.to(device)
state_dict map_location return_tensors optimizer.state.values() set_rng_state( scheduler device_map Exception
from elsewhere import *
import numpy, lightning, accelerate""".splitlines()

# `from M import name` needs M to be a module, and torch is not here to ask.
MODULES = {"os", "os.path", "numpy", "numpy.random", "torch", "torchvision.models", "torchvision.transforms"} | {
    f"torch.{name}"
    for name in """amp autograd backends cuda cuda.amp distributed distributions export hub jit linalg multiprocessing
    nn nn.functional nn.init nn.parallel nn.utils nn.utils.rnn onnx optim optim.lr_scheduler utils utils.data""".split()
}
BUILTINS = {name for name in vars(builtins) if not name.startswith("_")} - {"globals", "eval", "exec"}
HELPERS = "moved"
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")


class Source:
    def __init__(self, text, exported=()):
        self.text, self.tree = text, ast.parse(text)
        self.exported = set(exported)  # names that other files may take from this one
        self.lines = io.StringIO(text).readlines()
        self.line_starts = [0, *accumulate(map(len, self.lines))]

    def offset(self, line, column):
        return self.line_starts[line - 1] + column

    def span(self, node):
        """With the decorators. The columns of ast count bytes."""
        ends = (first_line(node), node.col_offset), (node.end_lineno, node.end_col_offset)
        return tuple(self.offset(line, len(self.lines[line - 1].encode()[:column].decode())) for line, column in ends)

    def nodes(self, *kinds):
        return [node for node in ast.walk(self.tree) if isinstance(node, kinds)]

    def tokens(self):
        """(type, start, end, open brackets after it). An f-string is one token, as before Python 3.12."""
        brackets, strings = "", []
        for token in tokenize.generate_tokens(iter(self.lines).__next__):
            kind, start, end = tokenize.tok_name[token.type], self.offset(*token.start), self.offset(*token.end)
            if kind.endswith("STRING_START"):
                strings.append(start)
            elif kind.endswith("STRING_END"):
                kind, start = "STRING", strings.pop()
            if strings or kind in ("INDENT", "DEDENT", "ENDMARKER"):
                continue
            if kind == "OP" and token.string in OPENING + CLOSING:
                brackets = brackets + token.string if token.string in OPENING else brackets[:-1]
            yield kind, start, end, brackets

    def separator(self, statement):
        """What parts this statement from one put beside it."""
        before = self.lines[first_line(statement) - 1][: statement.col_offset]
        return "; " if before.strip() else "\n" + before

    def statement_line(self, offset):
        """The first line of the innermost statement there."""
        line = self.text.count("\n", 0, offset) + 1
        around = (node for node in self.nodes(ast.stmt) if first_line(node) <= line <= node.end_lineno)
        return max(map(first_line, around), default=line)


def first_line(node):
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def insertion(offset, text):
    return offset, offset, text


def apply(text, edits):
    """The new text, and for each of its offsets the old one."""
    pieces, origins, done = [], [], 0
    for start, end, new in [*sorted(edits, key=lambda edit: edit[:2]), insertion(len(text), "")]:
        assert done <= start, "edits overlap"
        pieces += [text[done:start], new]
        origins += [*range(done, start), *[start] * len(new)]
        done = end
    return "".join(pieces), origins


def add_comments(source):
    # Every scope and every test gets all the keywords, so that a failure does not hang on whose turn it is.
    for scope in source.nodes(ast.Module, *DEFINITIONS):
        if scope.body and (separator := source.separator(scope.body[0])) != "; ":
            yield insertion(source.span(scope.body[0])[0], "".join(f"# {line}{separator}" for line in KEYWORDS))
    for node in source.nodes(ast.If, ast.While, ast.Assert):
        start, end = source.span(node.test)
        comments = "".join(f"  # {line}\n{' ' * 12}" for line in KEYWORDS)
        # A test's text runs from its first operand to its last, so only a comment between them is part of it.
        inner = source.span(node.test.values[0])[1] if isinstance(node.test, ast.BoolOp) else start
        yield from [insertion(start, "("), insertion(inner, comments), insertion(end, ")")]
    # These come last, since insertions at one offset keep their order and a bracket must close before a comment.
    some = cycle(KEYWORDS)
    at_line_start = True
    for kind, start, end, brackets in source.tokens():
        if kind in ("NEWLINE", "NL"):
            yield insertion(start, f"  # {next(some)}")
        elif brackets and source.text[start:end] in (*OPENING, ","):
            yield insertion(end, f"  # {next(some)}\n{' ' * 12}")
        if at_line_start and kind not in ("NL", "COMMENT"):
            indent = source.text[source.text.rfind("\n", 0, start) + 1 : start]
            yield insertion(start, f"# {next(some)}\n{indent}")
            at_line_start = False
        at_line_start |= kind == "NEWLINE"


def remove_comments(source):
    for kind, start, end, _ in source.tokens():
        if kind == "COMMENT":
            start = len(source.text[:start].rstrip(" \t"))
            is_own_line = start in source.line_starts and end < len(source.text)
            yield start, end + is_own_line, ""


def has_docstring(scope):
    return ast.get_docstring(scope) is not None


def add_docstrings(source):
    for scope in source.nodes(ast.Module, *DEFINITIONS):
        for first in scope.body[:1]:
            (start, end), separator = source.span(first), source.separator(first)
            docstring = separator.join(['"""Notes.', *KEYWORDS, '"""'])
            yield (start, end, docstring) if has_docstring(scope) else insertion(start, docstring + separator)


def remove_docstrings(source):
    for scope in filter(has_docstring, source.nodes(ast.Module, *DEFINITIONS)):
        start, end = source.span(scope.body[0])
        is_needed = len(scope.body) == 1 or scope.body[1].lineno == scope.body[0].end_lineno
        yield start, end, "pass" if is_needed else ""


def respace(source):
    tokens, text = list(source.tokens()), source.text
    for (kind, start, end, brackets), (next_kind, next_start, next_end, _) in pairwise(tokens):
        left, gap, right = text[start:end], text[end:next_start], text[next_start:next_end]
        if {kind, next_kind} & {"NEWLINE", "NL", "COMMENT"} or "\n" in gap:
            continue
        if brackets.endswith("(") and left in ("(", ",") and right != ")":
            yield end, next_start, "\n  "
        elif gap and {left, right} & {"=", "+=", ","}:
            yield end, next_start, ""
        else:
            yield end, next_start, gap + " "
    for kind, start, end, _ in tokens:
        if kind == "STRING" and not ("'" in text[start:end] and '"' in text[start:end]) and "\\" not in text[start:end]:
            yield start, end, text[start:end].translate(str.maketrans("'\"", "\"'"))
    for node in source.nodes(ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Return):
        if node.value:
            start, end = source.span(node.value)
            yield from [insertion(start, "("), insertion(end, ")")]


def bound_name(alias):
    return alias.asname or alias.name.partition(".")[0]


def bindings(source):
    """How often each name is bound, in any scope."""
    names = [node.id for node in source.nodes(ast.Name) if not isinstance(node.ctx, ast.Load)]
    names += [node.arg for node in source.nodes(ast.arg)]
    names += [node.name for node in source.nodes(*DEFINITIONS, ast.ExceptHandler, ast.MatchAs, ast.MatchStar)]
    return Counter(names + [bound_name(alias) for alias in source.nodes(ast.alias)])


def imported_names(source):
    """name -> (dotted name, statement), for the names that can mean nothing else anywhere in the file."""
    found, bound = {}, bindings(source)
    for node in source.nodes(*IMPORTS):
        module = "." * node.level + (f"{node.module}." if node.module else "") if type(node) is ast.ImportFrom else ""
        for alias in node.names:
            name = bound_name(alias)
            if bound[name] == 1 and name != "*" and module != "__future__.":
                found[name] = module + (alias.name if alias.asname else name), node
    return found


def meaningless(dotted):
    """The same in every file, so that a star import cannot bring in another meaning."""
    return f"a{zlib.crc32(dotted.encode()) % 10**6}"


def alias_imports(source):
    kept = source.exported | {  # `import a.b as c` would bind a.b instead of a
        bound_name(alias) for alias in source.nodes(ast.alias) if "." in alias.name and not alias.asname
    }
    for node in source.nodes(ast.arg, ast.AnnAssign, *DEFINITIONS):  # a use in a quoted annotation is not renamed
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if annotation and "'" in (code := ast.unparse(annotation)):
            kept |= set(re.findall(r"\w+", code))
    new = {name: meaningless(dotted) for name, (dotted, _) in imported_names(source).items() if name not in kept}
    for alias in source.nodes(ast.alias):
        if bound_name(alias) in new:
            yield *source.span(alias), f"{alias.name} as {new[bound_name(alias)]}"
    for node in source.nodes(ast.Name):
        if node.id in new:
            yield *source.span(node), new[node.id]


def resolve(node, imported):
    """The dotted name and the import statement of a chain of attributes that starts at an import."""
    if isinstance(node, ast.Attribute):
        dotted, statement = resolve(node.value, imported)
        return dotted and f"{dotted}.{node.attr}", statement
    return imported.get(node.id, (None, None)) if isinstance(node, ast.Name) else (None, None)


def import_directly(source):
    imported, attributes = imported_names(source), source.nodes(ast.Attribute)
    patched = {resolve(node, imported)[0] for node in attributes if not isinstance(node.ctx, ast.Load)}
    called = {node.func for node in source.nodes(ast.Call)}
    plain_imports = {alias.name for node in source.nodes(ast.Import) for alias in node.names}
    replaced, added = set(), set()
    for node in attributes:  # outer ones first
        dotted, statement = resolve(node, imported)
        module, _, name = (dotted or "").rpartition(".")
        # In other modules only what is called: a variable there may be rebound after the import.
        is_legal = module in MODULES or (module in plain_imports and node in called)
        if node in replaced or dotted in patched or not is_legal:
            continue
        replaced.update(ast.walk(node))
        yield *source.span(node), meaningless(dotted)
        if (statement, dotted) not in added:
            added.add((statement, dotted))
            line = f"from {module} import {name} as {meaningless(dotted)}"
            yield insertion(source.span(statement)[1], source.separator(statement) + line)


def globals_read(table):
    names = {each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced()}
    return names.union(*map(globals_read, table.get_children()))


def calls_when_defined(node):
    """Decorators aside, which only wrap."""
    if isinstance(node, ast.ClassDef):
        return any(map(calls_when_defined, [*node.bases, *node.body]))
    return any(isinstance(each, ast.Call) for each in ast.walk(node.args if isinstance(node, DEFINITIONS) else node))


def move_helpers(source):
    """The file's new text and that of its sibling HELPERS, or None if nothing can move."""
    body, bound = source.tree.body, bindings(source)
    imports = {name: node for name, (_, node) in imported_names(source).items() if node in body}
    table = symtable.symtable(source.text, "case", "exec")
    own = {each.get_name() for each in table.get_symbols() if each.is_assigned() or each.is_imported()}
    own |= {name for node in source.nodes(ast.Global) for name in node.names}
    movable, reads = {}, {}
    is_late = False
    for node in body:
        if not isinstance(node, DEFINITIONS):
            is_late |= bool(movable)
        # All that moves is defined at the first import, so no call may overtake a statement that stays.
        elif is_late and calls_when_defined(node):
            continue
        elif bound[node.name] == 1 and not any(isinstance(each, ast.Global) for each in ast.walk(node)):
            movable[node.name] = node
            reads[node.name] = globals_read(symtable.symtable(ast.unparse(node), "case", "exec"))
    while stuck := [name for name in movable if reads[name] - {"__class__", *(BUILTINS - own), *imports, *movable}]:
        del movable[stuck[0]]
    if not movable:
        return None
    needed = {imports[name] for helper in movable for name in reads[helper] if name in imports}
    needed |= {node for node in body if isinstance(node, ast.ImportFrom) and node.module == "__future__"}
    header = "".join(ast.unparse(node) + "\n" for node in body if node in needed)
    spans = [source.span(node) for node in movable.values()]
    helpers = header + "".join(f"\n\n{source.text[start:end]}\n" for start, end in spans)
    edits = [(*spans[0], f"from {HELPERS} import {', '.join(movable)}"), *((*span, "") for span in spans[1:])]
    return apply(source.text, edits)[0], helpers


# What must stay equal under each rewrite, as evidence that a changed finding is not the rewrite's fault.


def whole_tree(text):
    return ast.dump(ast.parse(text))


def tree_without_docstrings(text):
    source = Source(text)
    for scope in source.nodes(ast.Module, *DEFINITIONS):
        scope.body = scope.body[has_docstring(scope) :] or [ast.Pass()]
    return ast.dump(source.tree)


def tree_with_imports_resolved(text):
    source = Source(text)
    imported = imported_names(source)

    class Resolver(ast.NodeTransformer):
        def visit(self, node):
            if dotted := resolve(node, imported)[0]:
                return ast.Name(f"<{dotted}>", node.ctx)
            return None if isinstance(node, IMPORTS) else self.generic_visit(node)

    return ast.dump(Resolver().visit(source.tree))


REWRITES = {
    "comments_added": (add_comments, whole_tree),
    "comments_removed": (remove_comments, whole_tree),
    "docstrings_added": (add_docstrings, tree_without_docstrings),
    "docstrings_removed": (remove_docstrings, tree_without_docstrings),
    "spacing": (respace, whole_tree),
    "import_aliases": (alias_imports, tree_with_imports_resolved),
    "direct_imports": (import_directly, tree_with_imports_resolved),
}
