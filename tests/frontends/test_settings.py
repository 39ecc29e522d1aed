import pytest

from .samples import DEPRECATED, DISCARDED, LOAD, MAKER, USER

TABLE = "[tool.torchdevlint]\n"


@pytest.fixture
def three_findings(write):
    for name, text in {"a.py": LOAD, "b.py": DISCARDED, "c.py": DEPRECATED}.items():
        write(name, text)


@pytest.mark.parametrize(
    ("table", "arguments", "codes"),
    [
        ('select = ["TDL3"]', "", ["TDL301"]),
        ("select = []", "", []),
        ('ignore = ["discarded-move"]', "", ["TDL301"]),
        ('extend-select = ["TDL905"]', "", ["TDL301", "TDL101", "TDL905"]),
        ('ignore = ["TDL101"]', "--select TDL101", ["TDL101"]),
        ('ignore = ["TDL101"]', "--extend-select TDL101", ["TDL301", "TDL101"]),
        ('select = ["TDL301", "TDL905"]', "--ignore TDL3", ["TDL905"]),
        ('select = ["TDL3"]', "--isolated", ["TDL301", "TDL101"]),
        ('per-file-ignores = { "a.py" = ["TDL3"], "c.py" = ["TDL101"] }', "", ["TDL101"]),
        ('per-file-ignores = { "*.py" = ["ALL"] }', "--select TDL301", []),
    ],
)
def test_selection_and_the_command_line_over_it(three_findings, write, lint, table, arguments, codes):
    write("pyproject.toml", TABLE + table)
    assert lint(*arguments.split()).codes == codes


def test_each_file_takes_the_nearest_table_wherever_the_command_runs(write, lint, project, monkeypatch):
    write("pyproject.toml", TABLE + 'per-file-ignores = { "old/**" = ["TDL301"] }')
    write("old/pyproject.toml", "[project]\ndependencies = ['torchdevlint']\n")
    write("old/own/pyproject.toml", TABLE)
    for name in ("a.py", "old/b.py", "old/own/c.py"):
        write(name, LOAD)
    assert lint().files == ["a.py", "old/own/c.py"]
    monkeypatch.chdir(project / "old")
    assert lint().files == ["own/c.py"]


@pytest.mark.parametrize("header", ["", TABLE])
def test_config_names_the_file(three_findings, write, lint, header):
    write("pyproject.toml", TABLE + "select = []")
    write("ci/lint.toml", header + 'exclude = ["/a.py"]')
    assert lint("--config", "ci/lint.toml").codes == ["TDL101"]


def test_source_roots_resolve_imports(write, lint):
    write("libraries/python/maker.py", MAKER)
    write("user.py", USER)
    assert lint().places == []
    write("pyproject.toml", TABLE + 'source-roots = ["libraries/python"]')
    assert lint().places == ["user.py:4:1: TDL101"]


def test_a_table_saved_on_windows(three_findings, write, lint):
    write("pyproject.toml", b'\xef\xbb\xbf[tool.torchdevlint]\r\nselect = ["TDL3"]\r\n')
    assert lint().codes == ["TDL301"]


def test_a_broken_file_that_is_not_ours_is_passed_over(three_findings, write, lint):
    write("pyproject.toml", "name = {{ cookiecutter.name }}")
    assert lint().status == 1


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("extend_select = []", "unknown key `extend_select`; did you mean `extend-select`?"),
        ("src = []", "did you mean `source-roots`?"),
        ("zzz = 1", "the keys are select, "),
        ('select = ["TDL5011"]', "`select`: unknown rule `TDL5011`; did you mean `TDL501`?"),
        ('ignore = "TDL101"', "`ignore` must be a list of strings"),
        ('per-file-ignores = ["a.py"]', "`per-file-ignores` must be a table"),
        ('per-file-ignores = { "a.py" = ["E501"] }', "unknown rule `E501`"),
        ('source-roots = ["scr"]', "`scr` is not a folder"),
        ('environment = "env"', "`env` is not a folder"),
        ("environment = 1", "`environment` must be a folder"),
        ("exclude = ['a\\']", "is not a valid pattern"),
        ("select = [", "is not valid TOML"),
    ],
)
def test_bad_settings_exit_2_with_the_file_and_the_cause(three_findings, write, lint, table, cause):
    write("pyproject.toml", TABLE + table)
    result = lint()
    assert (result.status, result.out) == (2, "")
    assert "pyproject.toml: " in result.err
    assert cause in result.err
