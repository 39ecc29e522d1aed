"""A tensor made on the CPU meets something whose device is not simply that of the first argument."""

from typing import NamedTuple

from ..definitions import FACTORIES, OPERATIONS, indented
from .layout import Sketch, function, module_class, shown, some

ARITHMETIC = ("{y} + {x}", "{y} * {x}", "torch.sin({y} - {x})")  # x may be a number or an array
SEEDED = "torch.randn(3, 3, generator={})"


class Packing(NamedTuple):
    annotation: str
    argument: str  # {0} takes a tensor
    readings: tuple[str, ...]  # ways to get the operand out of `batch`
    gives_tensor: bool = True


TENSOR = Packing("torch.Tensor", "{0}", ("batch", "batch", "batch.float()", "batch.cpu()", "batch.to(device)"))
PAIR = Packing("tuple", "({0}, [3, 3])", ("batch[0]", "batch[0].to(device)"))
LIST = Packing(
    "list[torch.Tensor]", "[{0}, {0}]", ("batch[1]", "torch.stack(batch).sum(0)", "torch.cat(batch)[1:4]", "sum(batch)")
)
NOTHING = Packing("torch.Tensor | None", "None", ("batch",))
PACKINGS = (
    *[TENSOR] * 4,
    PAIR,
    LIST,
    NOTHING,
    Packing("dict", '{{"x": {0}}}', ('batch["x"]', 'batch.get("x")', 'batch["x"].to(device)')),
    Packing("SimpleNamespace", "SimpleNamespace(x={0})", ("batch.x",)),
    Packing("SimpleNamespace", 'SimpleNamespace(x={0}, device="phone")', ("batch.x",)),
    Packing("list", "{0}.tolist()", ("torch.as_tensor(batch)", "torch.tensor(batch, device=device)")),
    Packing("np.ndarray", "{0}.cpu().numpy()", ("torch.from_numpy(batch)", "torch.as_tensor(batch).to(device)")),
    Packing("np.ndarray", "{0}.cpu().numpy()", ("batch",), gives_tensor=False),
    Packing("float", "0.5", ("batch",), gives_tensor=False),
)


def reading(random, packing):
    """Lines that take the operand out of the argument, and its spelling after them."""
    expression, form = random.choice(packing.readings), random.randrange(4)
    if packing is PAIR and form == 0:
        return ["x, lengths = batch"], "x"
    if form < 2 or expression == "batch":
        return [], expression
    name = "x" if form == 2 else "batch"
    return [f"{name} = {expression}"], name


def factory(random, setup):
    if random.random() > 0.15:
        return random.choice([*FACTORIES, "torch.zeros(3, 3{})", "torch.randn(3, 3{})"]).format("")
    generator = "torch.Generator().manual_seed(1)"
    if setup is None or random.random() < 0.5:
        return SEEDED.format(generator)
    setup.append(f"self.generator = {generator}")
    return SEEDED.format("self.generator")


def interlude(random):
    """What may happen to `y` before it meets anything."""
    leaving = random.choice(["return y", "return y * 2", "return torch.from_numpy(y.numpy())", "return torch.eye(3)"])
    options = [["if is_early:", f"    {leaving}"]] * 2
    options += [["y = y * 2"], ["y[0] = 2.0"], ["print(y.device)"], ["print(np.asarray(y).sum())"]]
    return [line for lines in some(random, options, random.choice([0, 1, 2])) for line in lines]


def body(random, packing, setup, partner):
    """`setup` collects the constructor's lines, and is None in a plain function."""
    read, operand = reading(random, packing)
    made = [f"y = {factory(random, setup)}", *interlude(random)]
    lines = read + made if random.random() < 0.4 else made + read
    operation = random.choice(OPERATIONS if packing.gives_tensor and partner != "helper" else ARITHMETIC)
    if partner == "helper":
        operand = random.choice(["self.helper.make()", "self.helper.table"])
    elif partner == "layer" and packing.gives_tensor and random.random() < 0.6:
        operand = f"self.layer({operand})"
    elif partner == "layer":
        lines.append("y = self.layer(y)" if packing.gives_tensor else "y = self.layer(y).detach()")
    meeting = [f"y = {operation.format(x=operand, y='y')}"]
    if packing is LIST and not read and random.random() < 0.4:
        meeting = ["for item in batch:", random.choice(["    y += item.mean(0)", "    y = y + item"])]
    if packing is NOTHING or (packing is TENSOR and random.random() < 0.15):
        guarded = [["if batch is not None:", *indented(meeting)], ["if batch is None:", "    return y", *meeting]]
        meeting = random.choice(guarded)
    return [*lines, *meeting, "return y"]


def sketch(random):
    packing, place = random.choice(PACKINGS), random.choice(["device", "device", '"cpu"'])
    name = random.choice(["forward"] * 4 + ["training_step"] * 2 + ["compute_loss"])
    parameters = f"batch: {packing.annotation}" if random.random() < 0.35 else "batch"
    definitions, usage = [], []
    if name == "compute_loss":
        setup, partner, callee = None, "input", name
    else:
        setup, partner = [], random.choice(["input", "input", "layer", "layer", "helper"])
        callee = "model" if name == "forward" else f"model.{name}"
    lines = body(random, packing, setup, partner)
    is_early = "if is_early:" in lines
    parameters += ", is_early=False" * is_early
    if setup is None:
        definitions += function(f"{name}({parameters})", lines)
    else:
        if partner == "helper":
            state = ["self.device = where", "self.table = torch.eye(3, device=self.device)"]
            make = function("make(self)", ["return torch.ones(3, 3, device=self.device)"])
            definitions += module_class("Helper", state, make, parameters=", where")
            setup.append(f"self.helper = Helper({random.choice(['where', 'where', repr('cpu')])})")
        setup += ["self.layer = nn.Linear(3, 3)"] * (partner == "layer")
        setup += random.choice([[], [], ["self.device = where"], ["self.device = device"]])
        definitions += module_class("Net", setup, function(f"{name}(self, {parameters})", lines), parameters=", where")
        usage.append(f"model = Net({place})" + random.choice([f".to({place})"] * 4 + [".to(device)", ""]))
    tensor = f"torch.full((3, 3), 1.5, device={place})"
    arguments = [packing.argument.format(tensor)]
    if packing.readings == ("batch",) and random.random() < 0.4:
        arguments.insert(random.randrange(2), tensor)
    for argument in arguments:
        usage += [f"result = {callee}({argument}{', first' * is_early})", shown("result")]
    return Sketch(definitions, usage)
