import shutil
import subprocess
import sys
from xml.etree import ElementTree

from .conftest import REPOSITORY


def test_the_example_shows_the_best_known_bugs_and_fixing_settles(lint, project):
    shutil.copytree(REPOSITORY / "examples" / "classifier", project, dirs_exist_ok=True)
    assert set(lint().codes) >= {"TDL101", "TDL103", "TDL202", "TDL301", "TDL302", "TDL401", "TDL501"}
    assert lint("--fix", "--unsafe-fixes").codes == ["TDL401"]
    assert lint("--diff", "--unsafe-fixes").status == 0


def test_the_pictures_are_drawn_from_real_output(tmp_path):
    subprocess.run([sys.executable, REPOSITORY / "scripts" / "screenshot.py", tmp_path], check=True)
    for name, word in (("output.svg", "TDL103"), ("devices.svg", "Known:")):
        shown = "".join(ElementTree.parse(tmp_path / name).getroot().itertext())
        assert word in shown
        assert "url(" not in shown
