"""A value goes to NumPy, and is a GPU tensor for some callers and only looks like one for others."""

from .layout import Sketch, function, module_class

EAGER = [
    "class Eager:",
    '    """Like a tensor of another framework: it has no `cpu`."""',
    "    def to(self, *_): return self",
    "    def detach(self): return self",
    "    def __mul__(self, _): return self",
    "    def numpy(self): return np.ones(3)",
    "    def __array__(self, dtype=None, copy=None): return np.ones(3)",
]
TENSORS = ("torch.ones(3, device=device)", "torch.ones(3).to(device)", "torch.ones(3)")
TENSOR_USES = ("{}.numpy()", "{}.numpy()", "{}.detach().numpy()", "{}.to(device).numpy()", "({} * 2).numpy()")
ARRAY_USES = ("np.asarray({})", "np.array({})")


def sketch(random):
    has_methods = random.random() < 0.65
    use = random.choice(TENSOR_USES if has_methods else ARRAY_USES)
    tensor = random.choice(TENSORS)
    other = "Eager()" if has_methods else random.choice(["Eager()", "[1.0, 2.0, 3.0]", "np.ones(3)"])
    if random.random() < 0.3:
        other = random.choice(TENSORS)
    test = random.choice(["first", "first", "not first", "torch.cuda.is_available()"])
    source = random.choice(
        [
            [f"value = {tensor} if {test} else {other}"],
            [f"value = {other}", f"if {test}:", f"    value = {tensor}"],
            [f"value = [{other}, {tensor}][int({test})]"],
            [f"value = {{True: {tensor}}}.get({test}, {other})"],
        ]
    )
    lines = [f"array = {use.format('value')}", *["array[0] = 5"] * (random.random() < 0.2)]
    definitions, form = EAGER * (other == "Eager()"), random.randrange(4)
    if form == 0:
        usage = source + lines
    elif form == 1:
        definitions += module_class("Report", [], function("forward(self, value)", [*lines, "return array"]))
        usage = [*source, "array = Report()(value)"]
    else:
        definitions += function("report(value)", [*lines, "return array"])
        twice = [f"if {test}:", f"    array = report({tensor})", "else:", f"    array = report({other})"]
        usage = [*source, "array = report(value)"] if form == 2 else twice
    return Sketch(definitions, [*usage, "print(array.tolist())"])
