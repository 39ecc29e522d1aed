import pytest


@pytest.fixture(autouse=True, scope="session")
def no_installed_libraries(tmp_path_factory):
    """An empty environment is active, so that no result depends on what this machine has installed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VIRTUAL_ENV", str(tmp_path_factory.mktemp("environment")))
        yield
