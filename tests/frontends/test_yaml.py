"""The YAML that a project loads gives its settings their defaults, and what rests on those is a presumption."""

import json

import pytest

MODELS = """\
import torch
from torch import nn


class Clean(nn.Module):
    def __init__(self, **options):
        super().__init__()
        self.layer = nn.Linear(4, 4)

    def forward(self, x):
        return self.layer(x)


class Faulty(Clean):
    def forward(self, x):
        return torch.ones(2, 4)


class Holder:
    def __init__(self, inner):
        self.inner = inner

    def cuda(self):
        return self.inner.cuda()


class Other(Clean): ...


TABLE = {"clean": Clean, "other": Other, "holder": Holder, "faulty": Faulty}
"""
PRESUMED = "presuming that the settings in the project's YAML are not overridden"


def program(start, built):
    """It has a finding exactly when it builds `Faulty`, whose result is on the CPU."""
    return f"""\
import argparse, importlib, os
import hydra, torch, yaml
from omegaconf import OmegaConf
import models

def by_name(dotted):
    module, name = dotted.rsplit(".", 1)
    return getattr(importlib.import_module(module), name)

def from_config(config):
    return by_name(config["target"])(**config.get("params", {{}}))

{start}
    model = {built}.cuda()
    x = torch.ones(2, 4).cuda()
    print(model(x) + x)
"""


HYDRA = '@hydra.main(config_path="conf", config_name="config")\ndef main(cfg):'
INSTANTIATES = program(HYDRA, "hydra.utils.instantiate(cfg.model)")
TARGET = "_target_: models.Faulty\n"
PLAIN = "model:\n  _target_: models.Faulty\n"
HYDRA_LAYOUTS = {
    "one file": {"config": PLAIN},
    "group": {"config": "defaults:\n  - model: big\n", "model/big": TARGET, "model/a": "_target_: models.Clean"},
    "group after itself": {
        "config": "defaults: [_self_, {model: big}]\nmodel: {_target_: models.Clean}",
        "model/big": TARGET,
    },
    "itself after a group": {"config": f"defaults: [{{model: a}}]\n{PLAIN}", "model/a": "_target_: models.Clean"},
    "base in a group": {"config": "defaults: [{model: big}]", "model/big": "defaults: [base]", "model/base": TARGET},
    "package": {"config": "defaults: [{nets@model: big}]", "nets/big": TARGET},
    "override": {
        "config": "defaults: [{model: a}, {experiment: one}, {debug: null}]",
        "experiment/one": "# @package _global_\ndefaults: [{override /model: big}]",
        "model/a": "_target_: models.Clean",
        "model/big": TARGET,
    },
    "cycle": {"config": f"defaults: [other]\n{PLAIN}", "other": "defaults: [config, other]"},
    "interpolation": {"config": "names: {big: models.Faulty}\nmodel:\n  _target_: ${names.big}"},
    "merge": {"config": "base: &base {_target_: models.Faulty}\nmodel: {<<: *base, width: 3}"},
    "nested": {"config": "model: {_target_: models.Holder, inner: {_target_: models.Faulty}}"},
    "unknown tags": {"config": f"a: !include b\nb: !!python/object/apply:os.mkdir [made]\n{PLAIN}"},
}
OPENS = 'def main():\n    cfg = yaml.safe_load(open("conf/config.yaml"))'
OPTION = """\
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--config", default="conf/config.yaml")
    with open(parser.parse_args().config) as file:
        cfg = yaml.load(file, Loader=yaml.FullLoader)"""
BESIDE = 'def main():\n    cfg = OmegaConf.load(os.path.join(os.path.dirname(__file__), "conf", "config.yaml"))'
PROGRAMS = {
    "registry": (program(OPENS, 'models.TABLE[cfg["model"]["name"]]()'), "data: {name: other}\nmodel: {name: faulty}"),
    "getattr": (program(OPTION, 'getattr(models, cfg.get("arch"))()'), "arch: Faulty"),
    "own helper": (program(BESIDE, "from_config(cfg.model)"), "model: {target: models.Faulty}\nb: {target: a.B}"),
    "get_class": (program(HYDRA, "hydra.utils.get_class(cfg.model._target_)()"), PLAIN),
    "partial": (program(HYDRA, "hydra.utils.instantiate(cfg.model)()"), f"{PLAIN}  _partial_: true"),
}
BOMB = "a0: &a0 {a: x}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [{f'*a{n}, ' * 9}]}}\n" for n in range(12))
UNREADABLE = {
    "not valid YAML at line 2": "a: 1\n b: [",
    "not valid YAML": 'a: "\\UFFFFFFFF"',
    "limit of 100,000 characters": "a: 1\n" * 30_000,
    "limit of 10,000 values": BOMB,
    "deeper than the limit of 50": "[" * 90_000,
    "nested deeper": "a: &a [*a]",
    "no text file": b"\xff\xfe\x00\x81",
}


@pytest.fixture(autouse=True)
def _models(write):
    write("models.py", MODELS)


def assert_presumed(lint, *files):
    [found] = json.loads(lint("--output-format=json", *files).out)
    assert (found["code"], found["severity"]) == ("TDL102", "warning")
    assert PRESUMED in found["message"]
    assert not found["fix"] or found["fix"]["applicability"] == "unsafe"


@pytest.mark.parametrize("layout", HYDRA_LAYOUTS)
def test_hydra_builds_the_class_that_its_files_name(write, lint, project, layout):
    write("train.py", INSTANTIATES)
    for name, text in HYDRA_LAYOUTS[layout].items():
        write(f"conf/{name}.yaml", text)
    assert_presumed(lint)
    assert not (project / "made").exists()


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_value_is_the_default_of_its_setting(write, lint, name):
    write("train.py", PROGRAMS[name][0])
    write("conf/config.yaml", PROGRAMS[name][1])
    assert_presumed(lint)


def test_a_file_that_appears_changes_or_vanishes_counts(write, lint):
    write("train.py", INSTANTIATES)
    write("conf/config.yaml", "defaults: [{model: big}]")
    assert lint().codes == []
    for name in ("Faulty", "Clean", "Faulty"):
        chosen = write("conf/model/big.yaml", f"_target_: models.{name}")
        assert len(lint().codes) == (name == "Faulty")
    chosen.unlink()
    assert lint().codes == []


def test_a_file_named_alone_knows_the_settings_of_its_program(write, lint):
    write("work.py", program("def main(cfg):", "hydra.utils.instantiate(cfg.model)"))
    write("train.py", f"import hydra, work\n{HYDRA}\n    work.main(cfg)\n")
    write("conf/config.yaml", PLAIN)
    assert_presumed(lint, "--no-cache", "models.py")
    assert lint("--no-cache", "models.py").out == lint("--no-cache").out


def test_what_does_not_rest_on_a_file_stays_an_error(write, lint):
    write("train.py", INSTANTIATES + "    print(x + torch.ones(4))\n")
    write("conf/config.yaml", PLAIN)
    presumed, proved = json.loads(lint("--output-format=json").out)
    assert (presumed["severity"], proved["severity"], proved["fix"]["applicability"]) == ("warning", "error", "safe")


@pytest.mark.parametrize("reason", UNREADABLE)
def test_a_file_that_is_not_read_gives_a_note(write, lint, reason):
    write("train.py", INSTANTIATES)
    write("conf/config.yaml", UNREADABLE[reason])
    for result in (lint(), lint()):  # the second is from the cache
        assert (result.status, result.codes) == (0, [])
        assert "config.yaml were not read" in result.err
        assert reason in result.err
