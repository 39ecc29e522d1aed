"""Writes random programs of factories, moves, operators, branches, loops, helpers and modules.

Every tensor is 3 x 3, 0-dim or an index of three, so only devices can make a program fail. The writer keeps a rough
guess of where each variable is, only so that about half of the programs work: running them is what decides.
"""

from typing import NamedTuple

from .definitions import FACTORIES, OPERATIONS, UNARY, WITH_SCALAR, definition, indented

MATRICES = ("a", "b", "c")
FLAGS = ("first", "second")
CARELESSNESS = 0.15
LOOP = "for _ in range(3):"


class Generated(NamedTuple):
    text: str
    flags: tuple[str, ...]  # each is on when it is among the arguments
    is_portable: bool  # meant to run without a GPU too
    library: str = ""  # the text of library.py, if the program imports one
    is_hazard: bool = False  # its definitions may never see a GPU, so an error in them is not false
    may_raise: tuple[str, ...] = ()  # errors, other than device errors, that are its intended fault


class Writer:
    def __init__(self, random):
        self.random = random
        self.is_portable = random.random() < 0.6
        self.gpu = "device" if self.is_portable else random.choice(['"cuda"', '"cuda:0"', "device"])
        self.guess = {}
        self.flags = set()
        self.definitions = []
        self.last_calls = []

    def program(self):
        body = [self.assign(name, *self.factory()) for name in MATRICES]
        body += self.block(self.random.randint(3, 8), depth=0)
        header = ["import io", "import sys", "import numpy as np", "import torch", "from torch import nn"]
        header += ["use_gpu = torch.cuda.is_available()", 'device = torch.device("cuda" if use_gpu else "cpu")']
        header += [f'{flag} = "{flag}" in sys.argv' for flag in sorted(self.flags)]
        lines = [*self.definitions, *body, *self.last_calls, "print(a.tolist(), b.tolist(), c.tolist())"]
        if any("rand" in line or "nn.Linear" in line for line in lines):
            header.append("torch.manual_seed(0)")
        return Generated("\n".join([*header, *lines, ""]), tuple(sorted(self.flags)), self.is_portable)

    def block(self, length, depth):
        kinds = [
            self.create,
            self.move,
            self.move,
            self.operate,
            self.operate,
            self.operate,
            self.mix,
            self.use_on_host,
        ]
        kinds += [self.through_container, self.discarded_move, self.call_definition]
        lines = []
        for _ in range(length):
            if depth < 2 and self.random.random() < 0.25:
                lines += self.random.choice([self.branch, self.branch, self.loop, self.one_flag_twice])(depth + 1)
            elif depth == 0 and self.random.random() < 0.06:
                lines += self.random.choice([self.training, self.checkpoint])()
            else:
                lines += self.random.choice(kinds)()
        return lines

    def variable(self):
        return self.random.choice(MATRICES)

    def place(self):
        elsewhere = [] if self.is_portable else ['"cuda:1"']
        return self.random.choice([self.gpu] * 4 + ['"cpu"'] * 3 + elsewhere)

    def is_careless(self):
        return self.random.random() > 1 - CARELESSNESS

    def assign(self, name, expression, place):
        self.guess[name] = place
        return f"{name} = {expression}"

    def factory(self, place=None):
        place, template = place or self.place(), self.random.choice(FACTORIES)
        if place == '"cpu"':
            return template.format(""), place
        if "{}" in template and self.random.random() < 0.5:
            return template.format(f", device={place}"), place
        return f"{template.format('')}.to({place})", place

    def partner(self, name):
        """An expression that is probably on the same device as the variable."""
        other = self.variable()
        if self.guess[other] == self.guess[name] or self.is_careless():
            return other
        spellings = [f"{other}.to({name}.device)", f"{other}.type_as({name})", f"{other}.to({name})"]
        spellings += [f"{name}.new_ones(3, 3)", f"torch.ones_like({name})", self.factory(self.guess[name])[0]]
        return self.random.choice(spellings)

    def condition(self):
        if self.is_portable and self.random.random() < 0.3:
            return self.random.choice(["use_gpu", "torch.cuda.is_available()", 'device.type == "cuda"'])
        self.flags.add(flag := self.random.choice(FLAGS))
        return self.random.choice([flag, f"not {flag}"])

    def create(self):
        return [self.assign(self.variable(), *self.factory())]

    def moving_call(self, place):
        spellings = [f".to({place})", f".to(device={place})", f".to({place}, torch.float32)"]
        spellings += {'"cpu"': [".cpu()", ".type(torch.FloatTensor)"], '"cuda"': [".cuda()"]}.get(place, [])
        return self.random.choice(spellings)

    def move(self):
        place = self.place()
        return [self.assign(self.variable(), self.variable() + self.moving_call(place), place)]

    def discarded_move(self):
        return [self.variable() + self.moving_call(self.place())]

    def operate(self):
        name = self.variable()
        if self.random.random() < 0.25:
            expression = self.random.choice(UNARY).format(x=name)
        else:
            expression = self.random.choice(OPERATIONS).format(x=name, y=self.partner(name))
        return [self.assign(self.variable(), expression, self.guess[name])]

    def mix(self):
        """Statements that tolerate some mixes of devices and not others."""
        x, y = self.variable(), self.variable()
        spellings = [f"{x} = {template.format(x=x, s=f'{y}.mean()')}" for template in WITH_SCALAR]
        spellings += [f"{x} = {x}[{y}.argmax(0)]", f"{x}[0] = {y}[1].clone()", f"{x}[{y} > 1] = 0.5"]
        spellings += [f"{x}.copy_({y}.clone())", f"{x} += {y}.mean()", f"{x} *= {self.partner(x)}.tanh()"]
        spellings += [f"{x} = {x}.view_as({y})", f"{x} = {x} * {y}.sum().item()"]
        return [self.random.choice(spellings)]

    def use_on_host(self):
        name = self.variable()
        operand = name if self.guess[name] == '"cpu"' or self.is_careless() else f"{name}.cpu()"
        return [self.random.choice(["print({}.numpy().sum())", "print(np.asarray({}).max())"]).format(operand)]

    def through_container(self):
        x, y = self.random.sample(MATRICES, 2)
        form, place = self.random.randrange(4), self.place()
        if form == 0:
            self.guess[x], self.guess[y] = self.guess[y], self.guess[x]
            return [f"{x}, {y} = {y}, {x}"]
        if form == 1:
            self.guess[x] = self.guess[y] = place
            return [f"{x}, {y} = [item.to({place}) for item in ({x}, {y})]"]
        if form == 2:
            lines = [f'batch = {{"x": {x}, "y": {y}}}', f'batch["x"] = batch["x"].to({place})']
            return [*lines, self.assign(x, 'batch["x"]', place), f'{y} = batch["y"]']
        return [f"parts = [{x}]", f"parts.append({self.partner(x)})", f"{x} = torch.stack(parts).mean(0)"]

    def branch(self, depth):
        before = dict(self.guess)
        lines = [f"if {self.condition()}:", *indented(self.block(self.random.randint(1, 2), depth))]
        after, self.guess = self.guess, before
        if self.random.random() < 0.4:
            lines += ["else:", *indented(self.block(1, depth))]
        return lines + self.settle(after)

    def loop(self, depth):
        before = dict(self.guess)
        return [LOOP, *indented([*self.block(self.random.randint(1, 3), depth), *self.settle(before)])]

    def settle(self, other_guess):
        """Mostly moves the variables on which two paths disagree."""
        unsettled = [name for name in MATRICES if self.guess[name] != other_guess[name] and self.random.random() < 0.7]
        return [self.assign(name, f"{name}.to({other_guess[name]})", other_guess[name]) for name in unsettled]

    def one_flag_twice(self, _depth):
        x, y = self.random.sample(MATRICES, 2)
        condition = self.condition()
        again = self.condition() if self.is_careless() else condition
        lines = [f"{x}, {y} = {x}.cpu(), {y}.cpu()", f"if {condition}:", f"    {x} = {x}.to({self.gpu})"]
        lines += [f"if {again}:", f"    {y} = {y}.to({self.gpu})", f"{x} = ({x} + {y}).cpu()", f"{y} = {y}.cpu()"]
        self.guess[x] = self.guess[y] = '"cpu"'
        return lines

    def call_definition(self):
        written = definition(self.random, len(self.last_calls), self.is_careless)
        self.definitions += written.lines
        # We may report a definition as following its caller, so some caller really brings a GPU tensor.
        self.last_calls.append(f"print({written.call(f'torch.ones(3, 3, device={self.gpu})', self.gpu)}.tolist())")
        name = self.variable()
        place = self.place() if self.is_careless() else self.guess[name]
        return [self.assign(self.variable(), f"{written.call(name, place)}.detach()", self.guess[name])]

    def training(self):
        name = self.variable()
        optimizer = self.random.choice(["SGD", "Adam", "Adagrad"])
        setup = [f"model.to({self.guess[name]})", f"optimizer = torch.optim.{optimizer}(model.parameters(), lr=0.1)"]
        self.random.shuffle(setup)
        step = ["optimizer.zero_grad()", "{}.backward()", "optimizer.step()"]
        start, keep, total = self.random.choice(
            [("kept = []", "kept.append(loss)", "sum(kept)"), ("kept = 0", "kept += loss", "kept")]
        )
        inside, after = [f"loss = model({name}).mean()", keep], []
        if self.random.random() < 0.5:
            inside += [line.format("loss") for line in step]
        elif self.random.random() < 0.7:
            after = [line.format(total) for line in step]
        report = f"print({total}.item(), model.weight.tolist())"
        return ["model = nn.Linear(3, 3)", *setup, start, LOOP, *indented(inside), *after, report]

    def checkpoint(self):
        name, target = self.variable(), self.variable()
        save = ["file = io.BytesIO()", f"torch.save({name}, file)", "file.seek(0)"]
        if self.random.random() < 0.5:
            return [*save, self.assign(target, "torch.load(file)", self.guess[name])]
        place = self.place()
        return [*save, self.assign(target, f"torch.load(file).to({place})", place)]


def generate(random):
    return Writer(random).program()
