import re

from .samples import notebook

SCRIPT = """import torch
from elsewhere import augment, title

model = torch.nn.Linear(4, 2)
model.cuda()
x = torch.ones(8, 4)
y = augment(x)
name, array, drop = title(), x.numpy(), torch.nn.Dropout()


def scaled(batch: torch.Tensor, factor):
    twice = batch * 2
    return twice
"""


def notes(output):
    return {int(line): note for line, note in re.findall(r"^ *(\d+) \|.*  # (.*)$", output, re.MULTILINE)}


def test_each_tensor_and_module_has_its_device_or_the_reason(write, lint):
    write("a.py", SCRIPT)
    result = lint("--show-devices")
    assert notes(result.out) == {
        4: "model: cpu (line 4)",
        5: "model: cuda (line 5)",
        6: "x: cpu (line 6)",
        7: "y: unknown (an unknown call gave it: `augment(x)`)",
        11: "batch: follows batch",
        12: "twice: follows batch",
    }
    assert " 3 |\n 4 | model = torch.nn.Linear(4, 2)  " in result.out
    assert (result.status, result.err) == (0, "Known: 5 of 6 devices.\nUnknown, since an unknown call gave it: 1\n")


def test_a_device_from_another_file_names_that_file(write, lint):
    write("maker.py", "import torch\n\n\ndef make():\n    return torch.ones(3).cuda()\n")
    write("a.py", "import torch\nfrom maker import make\n\nx = make()\n")
    assert notes(lint("--show-devices", "a.py").out) == {4: "x: cuda (maker.py, line 5)"}


def test_a_notebook_is_shown_cell_by_cell(write, lint):
    write("n.ipynb", notebook("import torch\nx = torch.ones(3)", "%matplotlib inline\ny = x + 1"))
    first, second = lint("--show-devices").out.split("n.ipynb:cell 2\n")
    assert (notes(first), notes(second)) == ({2: "x: cpu (cell 1, line 2)"}, {2: "y: cpu (cell 1, line 2)"})


def test_a_file_that_does_not_parse_is_named_and_spares_the_rest(write, lint):
    write("a.py", "import torch\ndef f(")
    write("b.py", SCRIPT)
    result = lint("--show-devices")
    assert (result.status, result.places, len(notes(result.out))) == (1, ["a.py:2:6: TDL001"], 6)


def test_code_without_tensors_says_so(lint):
    assert lint("--show-devices", "-", stdin=b"x = 1\n").err == "No tensors or modules were found.\n"


def test_control_characters_are_escaped(write, lint):
    write("a.py", SCRIPT + "# \x1b[2J\n")
    assert "\x1b" not in lint("--show-devices").out


def test_replacing_the_data_moves_a_tensor_under_all_its_names(write, lint):
    write("a.py", "import torch\nt = torch.ones(2)\nu = t\nt.data = t.data.cuda()\na = t + 1\nb = u + 1\n")
    shown = notes(lint("--show-devices").out)
    assert (shown[3], shown[5], shown[6]) == ("u: cpu (line 2)", "a: cuda (line 4)", "b: cuda (line 4)")


def test_replacing_the_data_of_an_argument_moves_it(write, lint):
    write("a.py", "import torch\ndef lift(t: torch.Tensor):\n    t.data = t.data.cuda()\n    same = t\n")
    assert notes(lint("--show-devices").out)[4] == "same: cuda (line 3)"


HOLDER = """import torch
class Holder(torch.nn.Module):
    def __init__(self, layer):
        super().__init__()
        self.register_buffer("scale", torch.ones(2, device="cuda"))
        self.layer = layer
bare = Holder(torch.nn.ReLU())
mixed = Holder(torch.nn.Linear(2, 2))
"""


def test_a_module_is_where_its_buffers_and_layers_are(write, lint):
    write("a.py", HOLDER)
    shown = notes(lint("--show-devices").out)
    assert (shown[7], shown[8]) == ("bare: cuda (line 5)", "mixed: unknown (the members of a container disagree)")


def test_no_device_is_shown_that_the_code_contradicts(write, lint):
    write(
        "a.py",
        """import torch

class Offloaded:
    def __setattr__(self, name, value):
        super().__setattr__(name, value.cpu())

def train(args, loader):
    model = torch.nn.Linear(4, 2) if args.small else torch.nn.Bilinear(4, 4, 2)
    model = model.cuda()
    Offloaded().hidden = torch.ones(4).cuda()
    for rows in loader:
        if not args.prefetches:
            rows = rows.cuda()
        model(rows)

def receive(payload: torch.Tensor):
    payload.cuda()

receive(read_message())
""",
    )
    shown = notes(lint("--show-devices").out)
    assert shown[9] == "model: cuda (line 9)"
    assert 10 not in shown
    assert "cpu" not in shown.get(11, "")
    assert "cuda" not in shown.get(17, "")
