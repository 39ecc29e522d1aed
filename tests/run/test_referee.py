"""`benchmarks.referee`: what a run saw, joined with what the analysis infers."""

from benchmarks.referee.comparing import compare
from benchmarks.referee.recording import record_case

from ..case_files import Case

PROGRAM = """\
import torch

def follow(first, other):
    made = torch.ones(2, device=first.device)
    return 2

é, moved = torch.ones(2), torch.ones(2).to("cuda")
count = follow(moved, é)
hidden = eval("moved")
"""


def test_inferences_are_right_wrong_or_missing(pretend, tmp_path):
    program = tmp_path / "main.py"
    program.write_text(PROGRAM, encoding="utf-8")
    record = record_case(Case(program), tmp_path / "record", pretend)

    def results(text):
        (record.source / "main.py").write_text(text, encoding="utf-8")
        return {each.place[1:3]: (each.seen, each.result.value) for each in compare(record)}

    found = results(PROGRAM)
    assert not record.stops
    assert found.keys() == {(3, 11), (3, 18), (4, 4), (4, 32), (7, 0), (7, 3), (8, 15), (8, 22), (9, 0)}
    assert found[7, 0] == ("cpu", "right")
    assert found[7, 3] == found[4, 4] == ("cuda:0", "right")
    assert found[9, 0] == ("cuda:0", "unknown")

    # The analysis is given another program than the one that ran.
    assert results(PROGRAM.replace('"cuda"', '"cpu"'))[7, 3] == ("cuda:0", "wrong")
    uncalled = PROGRAM.replace("follow(moved, é)", "0")
    assert results(uncalled)[4, 4] == ("cuda:0", "right")
    assert results(uncalled.replace("first.device", "other.device"))[4, 4] == ("cuda:0", "wrong")
