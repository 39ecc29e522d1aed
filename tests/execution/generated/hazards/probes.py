"""`torch.cuda.is_available` is tested uncalled, over code that may need no GPU."""

from ..definitions import indented
from .layout import Sketch, function, shown, some

PROBE = "torch.cuda.is_available"
TESTS = (PROBE, PROBE, PROBE, f"{PROBE} and first", f"first and {PROBE}", f"{PROBE} or first")
NEEDING_GPU = (
    ["x = x.cuda()"],
    ['x = x.to("cuda")'],
    ['x = torch.zeros(3, device="cuda:0")'],
)
NEEDING_NONE = (
    ["workers = 4"],
    ['print("fast path")'],
    ["torch.manual_seed(1)", "torch.cuda.manual_seed_all(1)"],
    ["torch.cuda.empty_cache()", "x = x * 2"],
    ["x = x.to(device) + 1"],
    ['print(torch.device("cuda"))'],
    ["if second:", "    x = x.cuda()", "workers = 2"],
    ["try:", "    x = x.cuda()", "except (AssertionError, RuntimeError):", "    workers = 1"],
    ["for _ in range(torch.cuda.device_count()):", "    x = x.cuda()", "workers += 1"],
)
ELSEWHERE = ([f"if {PROBE}():", "    torch.ones(1).cuda()"], ["x = x.to(device)"])
CHOICES = (
    "workers = 4 if {} else 0",
    "x = x.cuda() if {} else x",
    'x = x.to("cuda" if {} else "cpu")',
    'name = "cuda" if {} else "cpu"\nprint(name)',
    'target = torch.device("cuda" if {} else "cpu")\nif second:\n    x = x.to(target)\nprint(target)',
)


def sketch(random):
    test, form = random.choice(TESTS), random.random()
    guarded = random.sample(NEEDING_NONE, random.randint(1, 2)) + some(random, NEEDING_GPU, 1)
    random.shuffle(guarded)
    block = indented([line for lines in guarded for line in lines])
    if form < 0.3:
        tested = random.choice(CHOICES).format(test).splitlines()
    elif form < 0.45:
        tested = [f"if not ({test}):" if " " in test else f"if not {test}:", "    workers = -1", "else:", *block]
    else:
        tested = [f"if {test}:", *block, *random.choice([[], ["else:", "    workers = -1"]])]
    parts = [tested, *some(random, ELSEWHERE, 2)]
    random.shuffle(parts)
    lines = ["torch.manual_seed(0)", "x = torch.ones(3)", "workers = 0", *(line for part in parts for line in part)]
    ending = [shown("x"), "print(workers, torch.rand(1).item())"]
    if random.random() < 0.4:
        return Sketch(function("prepare()", [*lines, "return x, workers"]), ["x, workers = prepare()", *ending])
    return Sketch(lines, ending)
