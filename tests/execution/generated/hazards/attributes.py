"""A module's plain tensor attribute, and code that would treat a buffer differently."""

from ..definitions import OPERATIONS
from .inputs import ARITHMETIC
from .layout import Sketch, function, module_class, shown, some

FLOATS = (  # most lose digits in half precision
    "torch.tensor([[1001.0, 0.1234, 2.5]] * 3)",
    "1.0 / (10000 ** (torch.arange(9.0).view(3, 3) / 9))",
    "torch.full((3, 3), 0.3)",
    "torch.linspace(0.1, 1, 3).expand(3, 3)",
    "torch.rand(3, 3)",
    "torch.eye(3)",
)
WHOLE = {"torch.eye(3).bool()": "{x}.masked_fill({y}, 0)", "torch.arange(9).view(3, 3) % 3": "{x}.gather(0, {y})"}
CASTS = (".half()", ".bfloat16()", ".double()", ".to(torch.bfloat16)", ".to(dtype=dtype)", ".type(torch.float64)")
OVER_BUFFERS = (
    ["for buffer in {0}.buffers():", "    buffer.zero_()"],
    ["print(len(list({0}.buffers())))"],
    ["print([name for name, _ in {0}.named_buffers()])"],
    ["saved = {0}.state_dict()", "for name, buffer in {0}.named_buffers():", "    buffer.copy_(saved[name])"],
)


def treatments(random, place, takes_number):
    """Things to do to `model` before it is called."""
    averaged = f"average = AveragedModel(model, use_buffers={random.random() < 0.5})"
    emptied = ["weights = copy.deepcopy(model.state_dict())", f"model.to_empty(device={place})"]
    options = [
        [line.format("model") for line in random.choice(OVER_BUFFERS)],
        [averaged, *["average.update_parameters(model)"] * 2, "model = average.module"],
        [*emptied, "model.load_state_dict(weights)"],
        ["print(model.state.numpy().sum())"],
        ["print(list(model.state_dict()))"],
        ["model = copy.deepcopy(model)"],
    ]
    chosen = some(random, options, random.choice([1, 2]))
    if takes_number and random.random() < 0.08:
        chosen.append([random.choice(["model.state = 0.5", 'setattr(model, "state", 2)'])])
    return [line for lines in chosen for line in lines]


def sketch(random):
    place, takes_number = random.choice(["device", "device", '"cpu"']), random.random() < 0.5
    value, operation = random.choice(FLOATS), random.choice(ARITHMETIC if takes_number else OPERATIONS)
    if not takes_number and random.random() < 0.3:
        value, operation = random.choice(list(WHOLE.items()))
    setup, methods, usage, built = [f"self.state = {value}"], [], [], "Net()"
    parameters, origin = "", random.random()
    if origin < 0.2:
        default = random.choice([f"{value} if given is None else given", f"{value}\nif given:\n    self.state = given"])
        setup, parameters = f"self.state = {default}".splitlines(), ", given=None"
    elif origin < 0.3:
        setup, parameters, built = ["self.state = given"], ", given", f"Net({value})"
    is_number = takes_number and origin < 0.5 and random.random() < 0.5
    if is_number and parameters:
        built = "Net(0.5)"
    elif is_number or 0.5 < origin < 0.6:
        usage += module_class("Child", [f"self.state = {0.5 if is_number else value}"], base="Net")
        built = "Child()"
    operand = random.choice(["x", "self.layer(x)"])
    setup += ['self.register_buffer("count", torch.ones(3))'] * (random.random() < 0.3)
    steps = [line for line in treatments(random, place, takes_number) if not (is_number and ".numpy()" in line)]
    if operand != "x" or "model = average.module" in steps or random.random() < 0.5:  # averaging needs a parameter
        setup.append("self.layer = nn.Linear(3, 3)")
    if random.random() < 0.12:
        methods.append(function("reset(self)", [line.format("self") for line in random.choice(OVER_BUFFERS)]))
        steps.append("model.reset()")
    cast = random.choice(CASTS) if random.random() < 0.35 else ""
    if cast:
        operand += ".float()"
        usage += ["dtype = torch.float16"] * ("dtype=" in cast)
    methods.append(function("forward(self, x)", [f"return {operation.format(x=operand, y='self.state')}"]))
    usage.append(f"model = {built}" + random.choice([f".to({place})"] * 4 + [".to(device)", ""]))
    usage += [f"model{cast}"] * bool(cast)
    usage += [*steps, f"result = model(torch.full((3, 3), 1.5, device={place}){cast})", shown("result")]
    return Sketch(module_class("Net", setup, *methods, parameters=parameters), usage)
