"""Which side of its tests for a GPU a path is on."""

from torchdevlint.analysis.core.state import State
from torchdevlint.domain.conditions import atom, both, either, negate


def test_ruling_out_one_accelerator_of_several_proves_another():
    cuda, state = atom("cuda", gpu=1), State()
    state.assume(either(cuda, atom("xpu", gpu=1)))
    state.assume(negate(cuda))
    assert state.gpu_side == 1


def test_an_unrelated_test_for_gpus_does_not_put_a_cpu_tensor_on_one():
    state = State()
    state.assume(both(both(atom("several", gpu=1), atom("split")), atom("large")))
    state.assume(negate(atom("is_cuda", gpu=1)))
    assert state.gpu_side == -1
