"""Files as people save them give the findings of a clean one, and a fix changes no other byte."""

import os
import subprocess
import sys

import pytest

from torchdevlint.findings import Edit
from torchdevlint.source.encoding import decode_source
from torchdevlint.source.limits import MAX_SOURCE_BYTES

from .conftest import on_linux, places
from .samples import LOAD, LOAD_FIXED

SOURCE = LOAD.encode()
BODY = SOURCE.removeprefix(b"import torch\n\n")


def with_header(first, second):
    """Two lines in place of the sample's first two."""
    return first + b"\n" + second + b"\nimport torch; " + BODY


VARIANTS = {
    "bom": b"\xef\xbb\xbf" + SOURCE,
    "crlf": SOURCE.replace(b"\n", b"\r\n"),
    "cr": SOURCE.replace(b"\n", b"\r"),
    "mixed line ends": SOURCE.replace(b"\n", b"\r\n", 2),
    "no final newline": SOURCE.rstrip(),
    "latin-1": with_header(b"# -*- coding: latin-1 -*-", b"caf\xe9 = 'd\xe9j\xe0'"),
    "latin-1 above the cookie": with_header(b"# Andr\xe9", b"# coding: iso-8859-1-unix"),
    "gbk": with_header(b"# coding=gbk", "名字 = '模型'".encode("gbk")),
    "cp932 duplicates": with_header(b"# coding: cp932", b"mark = '\x87\x90\xfa\x54'") + b"# \x87\x90\n",
    "stray byte in a comment": with_header(b"# Andr\xe9", b"# \xe2\x82 \xff"),
    "form feeds": SOURCE.replace(b"\n\nmodel", b"\n\x0c\n\x0cmodel"),
    "unicode line separators": with_header("# a\u2028b\x85c".encode(), "s = 'a\u2029b\x1c'".encode()),
    "tabs": SOURCE + b"if model:\n\tif model:\n\t\tpass\n",
    "space before a colon": SOURCE + b"try:\n    pass\nexcept OSError :\n    pass\n",
    "final comment with a backslash": SOURCE + b"# C:\\",
    "newer syntax": SOURCE + b"type Pair[T] = tuple[T, T]\ntry:\n    pass\nexcept OSError, KeyError:\n    pass\n",
}


@pytest.mark.parametrize("data", VARIANTS.values(), ids=VARIANTS)
def test_same_findings_and_a_fix_of_nothing_else(write, lint, data):
    file = write("a.py", data)
    assert lint().places == ["a.py:4:23: TDL301"]
    assert lint("--fix").status == 0
    assert file.read_bytes() == data.replace(b'"a.pt"', b'"a.pt", map_location="cpu"')


def test_flake8_reads_them_alike(write):
    # flake8 gives up on syntax that its own Python does not know.
    names = [f"{number:02}.py" for number, kind in enumerate(VARIANTS) if kind != "newer syntax"]
    for name, data in zip(names, VARIANTS.values(), strict=False):
        write(name, data)
    run = subprocess.run([sys.executable, "-m", "flake8", "--select=TDL"], capture_output=True, text=True)
    assert places(run.stdout) == [f"{name}:4:23: TDL301" for name in names]


def test_columns_count_characters(write, lint):
    write("a.py", LOAD.replace("model.load", "é = '😀'; model.load"))
    assert lint().places == ["a.py:4:32: TDL301"]


@pytest.mark.parametrize("data", [VARIANTS["cp932 duplicates"], VARIANTS["stray byte in a comment"]])
def test_an_insertion_at_any_place_keeps_the_other_bytes(data):
    source = decode_source(data)
    for offset in range(len(source.text) + 1):
        edited = source.edited([Edit(offset, offset, "\x01")])
        assert edited.data.replace(b"\x01", b"") == data
        assert edited.text.index("\x01") == offset


def test_a_replacement_that_the_encoding_cannot_hold_is_refused():
    with pytest.raises(UnicodeError):
        decode_source(VARIANTS["latin-1"]).edited([Edit(0, 0, "模")])


@on_linux
@pytest.mark.parametrize("name", ["my models/模型 (1).py", "-dash.py", os.fsdecode(b"caf\xe9.py"), "n" * 252 + ".py"])
def test_unusual_names(write, lint, name):
    file = write(name, LOAD)
    assert lint().codes == ["TDL301"]
    assert lint("--fix").status == 0
    assert file.read_text() == LOAD_FIXED


UNREADABLE = {
    "NUL bytes": b"\x80\x02torch\x00\x01",
    "saved as UTF-16": LOAD.encode("utf-16"),
    "3:6: TDL001 byte 0xe9 is not valid utf-8": b"import torch\n\ns = '\xe9' # comment\n",
    "2:1: TDL001 byte 0xff is not valid gbk": b"# coding: gbk\ns = '\xff'\n",
    "unknown encoding `klingon`": b"# coding: klingon\n" + SOURCE,
    "not a source encoding": b"# coding: hex\n" + SOURCE,
    "byte-order mark but declares": b"\xef\xbb\xbf# coding: latin-1\n" + SOURCE,
    "a.py:2:": b"import torch\nprint 'Python 2'\n",
    "a.py:5:": SOURCE + b"<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> other\n",
    "past the limit": b"#" * (MAX_SOURCE_BYTES + 1),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_gets_its_cause_and_spares_the_rest(write, lint, cause):
    file = write("a.py", UNREADABLE[cause])
    write("b.py", LOAD)
    result = lint()
    assert (result.status, result.codes) == (1, ["TDL001", "TDL301"])
    assert cause in result.out
    assert lint("--fix", "--output-format=full").codes == ["TDL001"]
    assert file.read_bytes() == UNREADABLE[cause]
