"""The expressions of generated programs, and their helper functions and modules."""

from typing import NamedTuple

FACTORIES = (  # {} takes further arguments
    "torch.ones(3, 3{})",
    "torch.eye(3{})",
    "torch.full((3, 3), 0.5{})",
    "torch.rand(3, 3{})",
    "torch.arange(9.0{}).view(3, 3)",
    "torch.tensor([[1.0, 2.0, 3.0]] * 3{})",
    "torch.from_numpy(np.eye(3)).float()",
    "torch.FloatTensor(3, 3).fill_(2)",
)
UNARY = ("{x}.tanh()", "{x}.clone()", "{x}.double().float()", "{x}.to(torch.float32)", "torch.softmax({x}, 0)", "-{x}")
OPERATIONS = (
    "{x} + {y}",
    "{y} * {x}",
    "({x} @ {y}).tanh()",
    "torch.maximum({x}, {y})",
    "torch.cat([{x}, {y}])[1:4]",
    "torch.where({y} > 1, {x}, 0.5)",
    "{x}.masked_fill({y} > 1, 0)",
    "{x}.gather(0, {y}.argsort(0))",
    "({x} > {y}).float()",
    'torch.einsum("ij,jk->ik", {x}, {y}).tanh()',
    "{x} - nn.functional.l1_loss({x}, {y})",
)
WITH_SCALAR = ("{x} + {s}", "{s} * {x}", "torch.where({x} > 1, {x}, {s})", "{x}.masked_fill({x} > 1, {s})")


class Definition(NamedTuple):
    lines: list[str]
    usage: str

    def call(self, argument, place):
        return self.usage.format(argument=argument, place=place)


def indented(lines):
    return ["    " + line for line in lines]


def definition(random, number, is_careless):
    write = random.choice([helper, module, module])
    return write(random, number, lambda: is_careless() or is_careless())


def made_beside_input(random, is_careless):
    """Lines that give `y` a value to meet `x`."""
    template = random.choice(FACTORIES)
    on_cpu = f"y = {template.format('')}"
    if is_careless():
        return random.choice([[on_cpu], [on_cpu, "y.to(x.device)"], [on_cpu, "y = y.to(x.dtype)"]])
    correct = [[on_cpu + ".to(x.device)"], [on_cpu, "y = y.type_as(x)"], ["y = x.new_ones(3, 3)"]]
    correct += [["y = torch.eye(3, device=x.device)"], [on_cpu, "if x.is_cuda:", "    y = y.to(x.device)"]]
    return random.choice(correct)


def computation(random, is_careless):
    if random.random() < 0.2:
        legal = [template.format(x="x", s="torch.tensor(2.0)") for template in WITH_SCALAR]
        return [f"return {random.choice([*legal, 'x[torch.arange(3).flip(0)]'])}"]
    return [*made_beside_input(random, is_careless), f"return {random.choice(OPERATIONS).format(x='x', y='y')}"]


def helper(random, number, is_careless):
    if random.random() < 0.3:
        body = ["if y is None:", *indented(made_beside_input(random, is_careless)), "return x * y"]
        return Definition([f"def helper{number}(x, y=None):", *indented(body)], f"helper{number}({{argument}})")
    body = computation(random, is_careless)
    return Definition([f"def helper{number}(x):", *indented(body)], f"helper{number}({{argument}})")


def module(random, number, is_careless):
    tensor = random.choice(FACTORIES).format("")
    operation = random.choice(OPERATIONS)
    uses_state = [f"return {operation.format(x='x', y='self.state')}"]
    uses_layers = ["for layer in self.layers:", "    x = layer(x)", "return x"]
    correct = [
        ([f'self.register_buffer("state", {tensor})'], uses_state),
        ([f"self.state = nn.Parameter({tensor})"], uses_state),
        ([f"self.state = {tensor}"], [f"return {operation.format(x='x', y='self.state.to(x.device)')}"]),
        ([f"self.state = {tensor}"], ["self.state = self.state.to(x.device)", *uses_state]),
        (["self.state = torch.tensor(2.0)"], ["return x * self.state"]),
        (["self.layers = nn.ModuleList([nn.Linear(3, 3), nn.ReLU()])"], uses_layers),
        (["self.layer = nn.Linear(3, 3)"], ["x = self.layer(x)", *computation(random, is_careless)]),
        ([], computation(random, is_careless)),
    ]
    faulty = [([f"self.state = {tensor}"], uses_state), (["self.layers = [nn.Linear(3, 3)]"], uses_layers)]
    setup, forward = random.choice(faulty if is_careless() else correct)
    methods = ["def __init__(self):", *indented(["super().__init__()", *setup])]
    methods += ["def forward(self, x):", *indented(forward)]
    usage = f"Net{number}().to({{place}})({{argument}})"
    return Definition([f"class Net{number}(nn.Module):", *indented(methods)], usage)
