"""A load without `map_location`, of which only a part may be moved or copied afterwards."""

from typing import NamedTuple

from .layout import Sketch, function, module_class, shown


class Trip(NamedTuple):
    """`{load}` in `restore` takes the call, and `restore` leaves a value in `restored`."""

    prepare: list[str]  # leaves a value in `saved`
    restore: list[str]
    use: list[str]
    classes: tuple[str, ...] = ()
    save: str = "torch.save(saved, {})"
    load: str = "torch.load({})"


def moving(random):
    return random.choice([".to(device)"] * 4 + [".cpu()", ""])


def calling(move):
    place = '"cpu"' if move == ".cpu()" else "device"
    return [f"result = restored(torch.ones(3, device={place}))", shown("result")]


def leaves(random):
    other = random.choice(["table", "table[0]", "table.t()", "table.clone()", "torch.ones(3, device=device)"])
    saved, keys = random.choice([(f'{{"a": table, "b": {other}}}', ['"a"', '"b"']), (f"[table, {other}]", ["0", "1"])])
    move = moving(random)
    parts = ", ".join(f"loaded[{key}]{move if random.random() < 0.85 else ''}" for key in keys)
    forms = [["loaded = {load}", f"restored = [{parts}]"]] * 2
    forms.append([f"restored = [each{move} for each in {{load}}{'.values()' * saved.startswith('{')}]"])
    use = ["restored[0].add_(1)"] * (random.random() < 0.6) + [shown("restored[0]"), shown("restored[1]")]
    return Trip(["table = torch.eye(3, device=device)", f"saved = {saved}"], random.choice(forms), use)


def one_tensor(random):
    is_trained = random.random() < 0.4
    use = ["(restored * 2).sum().backward()", "print(restored.is_leaf, restored.grad)"] * is_trained
    move = moving(random)
    restore = random.choice([[f"restored = {{load}}{move}"], ["loaded = {load}", f"restored = loaded{move}"]])
    return Trip(
        [f"saved = torch.ones(3, device=device, requires_grad={is_trained})"], restore, [*use, shown("restored")]
    )


def network(random, state):
    setup, methods = ["self.layer = nn.Linear(3, 3)"], []
    if state == "buffer":
        setup.append('self.register_buffer("scale", torch.full((3,), 2.0))')
    else:
        setup.append("self.scale = torch.full((3,), 2.0, device=where)")
    if state == "extra":
        methods.append(function("get_extra_state(self)", ["return self.scale"]))
        kept = random.choice(["self.scale = state", "self.scale = state", "self.scale.copy_(state)"])
        methods.append(function("set_extra_state(self, state)", [kept]))
    methods.append(function("forward(self, x)", ["return self.layer(x) * self.scale"]))
    return tuple(module_class("Net", setup, *methods, parameters=", where"))


def weights(random):
    state = random.choice([None, "buffer", "extra", "extra"])
    built, classes = ("Net(device)", network(random, state)) if state else ("nn.Linear(3, 3)", ())
    if random.random() < 0.3:
        built = f"nn.Sequential({built})"
    saved, key = random.choice([("{}", ""), ('{{"model": {}, "epoch": 3}}', '["model"]')])
    options = random.choice(["", "", "", ", strict=False", ", assign=True", ", True, True"])
    restore = random.choice([[], ["loaded = {load}"]])
    restore.append(f"restored.load_state_dict({'loaded' if restore else '{load}'}{key}{options})")
    restore = [f"restored = {built}.to(device)", *restore, *["restored.to(device)"] * (random.random() < 0.2)]
    return Trip([f"saved = {saved.format(f'{built}.to(device).state_dict()')}"], restore, calling(""), classes)


def whole_model(random):
    move, classes = moving(random), network(random, random.choice(["buffer", "plain"]))
    restore = random.choice([[f"restored = {{load}}{move}"], ["restored = {load}", f"restored{move}"]])
    trip = Trip(["saved = Net(device).to(device)"], restore, calling(move), classes)
    if random.random() < 0.7:
        return trip._replace(load="torch.load({}, weights_only=False)")
    trace = ["saved = torch.jit.trace(saved.eval(), torch.ones(3, device=device), check_trace=False)"]
    trace += ["saved = torch.jit.freeze(saved, optimize_numerics=False)"] * (random.random() < 0.5)
    return trip._replace(prepare=trip.prepare + trace, save="torch.jit.save(saved, {})", load="torch.jit.load({})")


def sketch(random):
    trip = random.choice([leaves, one_tensor, weights, weights, whole_model])(random)
    path = random.choice(['"model.pt"', 'os.path.abspath("model.pt")', 'os.path.join(os.getcwd(), "model.pt")'])
    saving = [*trip.prepare, trip.save.format('"model.pt"')]
    can_nest = not trip.classes  # pickle cannot name a local class

    def restoring(source):
        return [line.replace("{load}", trip.load.format(source)) for line in trip.restore]

    if random.random() < 0.4:
        definitions = [*trip.classes, *function("restore(path)", [*restoring("path"), "return restored"])]
        return Sketch(definitions, [*saving, f"restored = restore({path})", *trip.use], can_nest)
    use = trip.use
    if "loaded = {load}" in trip.restore and trip.load == "torch.load({})" and random.random() < 0.5:
        use = [*use, "print(loaded)"]
    return Sketch([*trip.classes, *saving, *restoring(path)], use, can_nest)
