"""A move whose result is dropped, and which may also cast, copy, or leave a leaf behind."""

from ..definitions import indented
from .layout import Sketch, function, shown, some

TENSORS = ("torch.full((3, 3), 0.3)", "torch.rand(3, 3)", "torch.ones(3, 3, requires_grad=True)")
DTYPES = ("torch.float16", "torch.float64", "torch.bfloat16", "torch.float32", "torch.long")


def arguments(random):
    dtype = random.choice(DTYPES)
    plain = ["device", "device=device", "device, non_blocking=True", "other.device"]
    casting = [f"device, {dtype}", f"device, dtype={dtype}", f"dtype={dtype}, device=device", "other"]
    return random.choice([*plain, *casting, "device, copy=True"])


def sketch(random):
    tensor = random.choice(TENSORS)
    meeting = random.choice(["model(x)", "model(x)", "x + other", "torch.cat([other, x])"])
    setup = [
        "model = nn.Linear(3, 3).to(device)",
        f"other = torch.ones(3, 3, device=device){random.choice(['', '.double()'])}",
    ]
    move = [f"x.to({arguments(random)})"]
    if random.random() < 0.25:
        move = [f"if {random.choice(['first', 'torch.cuda.is_available()'])}:", *indented(move)]
    between = some(random, ["print(x.shape)", "x.data.mul_(2)", "print(x.dtype)"], 1)
    lines = [*move, *between, f"result = {meeting}"]
    ending = [shown("result"), "print(original.tolist())"]
    if "requires_grad" in tensor:
        ending += ["result.sum().backward()", "print(original.grad)"]
    if random.random() < 0.4:
        step = function(f"step({random.choice(['x', 'x: torch.Tensor'])})", [*lines, "return result"])
        return Sketch(setup + step, [f"original = {tensor}", "result = step(original)", *ending])
    return Sketch([*setup, f"x = {tensor}", "original = x", *lines], ending)
