"""`pytest --pretend-gpu`. Pytest imports this in every run, so without the flag it does and imports nothing more."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("torchdevlint").addoption
    # Two flags, since one with an optional value would swallow the path after it.
    add(
        "--pretend-gpu", action="store_const", const="asked", dest="pretend_gpu", help="run CUDA tests on a pretend GPU"
    )
    add(
        "--pretend-gpu=all",
        action="store_const",
        const="all",
        dest="pretend_gpu",
        help="also put the tensors and modules that a test itself makes on the pretend GPU",
    )
    add("--pretend-gpus", type=int, metavar="N", help="the number of pretend GPUs (default: 1)")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    options = early_config.known_args_namespace
    if options.pretend_gpu:
        from torchdevlint.frontends.cli.pytest_session import PretendGpu

        early_config.pluginmanager.register(PretendGpu(early_config), "torchdevlint-session")
