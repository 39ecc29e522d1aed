"""Values that a loop keeps with their graphs, which other code may yet back-propagate."""

from ..definitions import indented
from .layout import Sketch, function

SAVES_NOTHING = "({net}.bias + 1).sum()"  # so it can be back-propagated twice
VALUES = ("{net}(x).pow(2).mean()", "{net}(x).log_softmax(-1)[0]", "{net}(x)", "{net}.weight * 2", SAVES_NOTHING)
STORES = (  # the empty store, keeping a value, and the total of what is kept
    ("[]", "{kept}.append({value})", "torch.stack({kept}).sum()"),
    ("[]", "{kept}.append({value})", "sum({kept}).sum()"),
    ("[]", "{kept}.append((step, {value}))", "sum(item for _, item in {kept}).sum()"),
    ("{}", "{kept}[step] = {value}", "sum({kept}.values()).sum()"),
    ('{"total": 0}', '{kept}["total"] += {value}', '{kept}["total"].sum()'),
)
RUNNING_SUM = ("0", "{kept} += {value}", "{kept}.sum()")
FREEING = ("", "retain_graph=False", "None, False")
RETAINING = ("retain_graph=True", "None, True", "None, None, True", "create_graph=True", '**{"retain_graph": True}')
READINGS = ("print({total}.item())", "print(float({total}))")
PROPAGATIONS = (
    "{total}.backward()",
    "(-{total}).backward()",
    "torch.autograd.backward({total})",
    'getattr({total}, "backward")()',
    "print(torch.autograd.grad({total}, [{net}.bias, {net}.weight], allow_unused=True))",
)
GRADIENTS = "print([each.grad is None or each.grad.tolist() for each in {net}.parameters()])"


def loop_body(random, keep):
    """The lines of one pass, and whether the kept graph outlives it."""
    value, trained = random.choice(VALUES), random.choice(["value", "value", "other", "other", None])
    lines, is_alive = [f"value = {value}"], True
    if trained == "value":
        arguments = random.choice(random.choice([FREEING, RETAINING]))
        is_alive = arguments in RETAINING or value == SAVES_NOTHING
        loss = "value" if value.endswith(("mean()", "sum()", "[0]")) else "value.sum()"
        lines.append(f"{loss}.backward({arguments.replace('{', '{{').replace('}', '}}')})")
    elif trained == "other":
        lines.append(
            random.choice(["{head}(x).pow(2).sum().backward()", "{head}(x + value.detach()).sum().backward()"])
        )
    kept = random.choice(["value", "value", "value", "value.cpu()", "value * 0.5"])
    lines.insert(random.randint(1, len(lines)), keep.replace("{value}", kept))
    return lines, is_alive


def sketch(random):
    owner = random.choice(["script", "global", "global", "self", "self", "local"])
    empty, keep, total = random.choice(STORES if owner == "global" else [*STORES, RUNNING_SUM])
    inside, is_alive = loop_body(random, keep)
    move = random.choice(["", ".to(device)"])
    uses = PROPAGATIONS if is_alive and random.random() < 0.6 else READINGS
    later = [random.choice(uses).replace("{total}", total), GRADIENTS]
    if random.random() < 0.08:
        later.append(f"print({total}.requires_grad)")
    loop = [f"for step, x in enumerate(torch.ones(4, 3){move}):", *indented(inside)]
    if random.random() < 0.5:
        loop = [f"for step in range({random.choice([3, 30])}):", *indented([f"x = torch.ones(3){move}", *inside])]

    def spelled(lines, prefix=""):
        return [line.format(net=f"{prefix}net", head=f"{prefix}head", kept=f"{prefix}kept") for line in lines]

    def setup(prefix=""):
        layers = [f"{prefix}{name} = nn.Linear(3, 3){move}" for name in ("net", "head")]
        return [*layers, f"{prefix}kept = {empty}"]

    has_finisher = random.random() < 0.5
    if owner == "self":
        methods = function("__init__(self)", setup("self.")) + function("collect(self)", spelled(loop, "self."))
        methods += function("finish(self)", spelled(later, "self.")) * has_finisher
        ending = ["trainer.finish()"] if has_finisher else spelled(later, "trainer.")
        return Sketch(["class Trainer:", *indented(methods)], ["trainer = Trainer()", "trainer.collect()", *ending])
    if owner == "local":
        ending = spelled(later) if has_finisher else ["return net, kept"]
        usage = ["collect()"] if has_finisher else ["net, kept = collect()", *spelled(later)]
        return Sketch(function("collect()", [*setup(), *spelled(loop), *ending]), usage)
    definitions = setup() + (spelled(loop) if owner == "script" else function("collect()", spelled(loop)))
    definitions += function("finish()", spelled(later)) * has_finisher
    return Sketch(definitions, ["collect()"] * (owner == "global") + (["finish()"] if has_finisher else spelled(later)))
