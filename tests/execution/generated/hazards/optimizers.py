"""A model moves after its optimizer is built, and the code in between may need it where it was."""

from .layout import Sketch, function, shown, some

OPTIMIZERS = ("SGD({}, lr=0.1)", "SGD({}, lr=0.1, momentum=0.9)", "Adam({})", "Adagrad({})", "Adagrad({})")
MODELS = (  # each has a second name, `part`, for itself or a piece of itself
    ["model = nn.Sequential(nn.Linear(3, 3))", "part = model"],
    ["part = nn.Sequential(nn.Linear(3, 3))", "model = nn.Sequential(part, nn.Linear(3, 3))"],
    ["model = nn.Sequential(nn.Sequential(nn.Linear(3, 3)), nn.ReLU())", "part = model[0]"],
)
HARMLESS = (
    ['print("ready")'],
    ["epochs = 2"],
    ["criterion = nn.MSELoss()"],
    ["scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 1)"],
    ["model.train()"],
    ["optimizer.load_state_dict(optimizer.state_dict())"],
)


def guard(random, leave):
    test = random.choice(["not torch.cuda.is_available()", "torch.cuda.device_count() == 0", 'device.type != "cuda"'])
    return [f"if {test}:", '    print("skipped")', f"    {leave}"]


def touching(random):
    """Lines that reach the model before its move, and lines for after the training."""
    name = random.choice(["model", "part"])
    weights = random.choice([f"{name}.parameters()", f"{name}.parameters()", 'optimizer.param_groups[0]["params"]'])
    seeded = "generator=torch.Generator().manual_seed(1)"
    initialise = random.choice([f"nn.init.normal_(each, {seeded})", "each.data = torch.ones(each.shape)"])
    copied = random.choice(["each.detach().clone()", "each.detach().numpy().copy()", "each.detach() + torch.ones(3)"])
    return random.choice(
        [
            ([f"for each in {weights}: {initialise}"], []),
            ([f"for each in {weights}:", f"    {initialise}"], []),
            ([f"start = [{copied} for each in {weights}]"], ["print(np.asarray(start[0]).sum())"]),
            ([f"twin = copy.deepcopy({name})"], ["print(twin(torch.ones(3)).tolist())"]),
            ([f"print({name}(torch.ones(3)).tolist())"], []),
            ([f"print(next(iter({weights})).device)"], []),
            ([f"{name}.append(nn.Linear(3, 3))"], []),
            ([f"{name}[0] = nn.Linear(3, 3)"], []),
        ]
    )


def sketch(random):
    in_function, needs_gpu = random.random() < 0.5, random.random() < 0.3
    between, closing = some(random, HARMLESS, 2), []
    for _ in range(random.choice([0, 0, 1, 1, 2])):
        lines, after = touching(random)
        between.append(lines)
        closing += after
    if needs_gpu:
        between.append(guard(random, "return" if in_function else random.choice(["sys.exit()", "raise SystemExit"])))
    random.shuffle(between)
    place = '"cuda"' if needs_gpu else "device"
    move = random.choice([f".to({place})", ".cuda()" if needs_gpu else ".to(device=device)"])
    lines = [
        *random.choice(MODELS),
        f"optimizer = torch.optim.{random.choice(OPTIMIZERS).format('model.parameters()')}",
    ]
    lines += [line for statement in between for line in statement]
    lines.append(random.choice(["model", "model = model"]) + move)
    if random.random() < 0.25:
        back = random.choice(["model.cpu()", 'model.to("cpu")', "model = model.cpu()", "nn.Sequential(model).cpu()"])
        lines += [f"print(model(torch.ones(3, device={place})).tolist())", back]
        place = '"cpu"'
    lines.append(f"result = model(torch.ones(3, device={place}))")
    lines += ["result.sum().backward()", "optimizer.step()"] * (random.random() < 0.75)
    lines += [shown("result"), "print([each.tolist() for each in model.parameters()])", *closing]
    return Sketch(function("train()", lines), ["train()"]) if in_function else Sketch([], lines)
