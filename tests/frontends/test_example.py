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


def test_the_picture_is_drawn_from_real_output(tmp_path):
    picture = tmp_path / "output.svg"
    subprocess.run([sys.executable, REPOSITORY / "scripts" / "screenshot.py", picture], check=True)
    shown = "".join(ElementTree.parse(picture).getroot().itertext())
    assert "TDL103" in shown
    assert "url(" not in shown
