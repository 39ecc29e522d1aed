"""The options, spelled as ruff spells them."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from torchdevlint import __version__

STDIN = "-"
_FORMATS = ("full", "concise", "json", "sarif", "github", "gitlab")


_EXCLUDED_BY = {
    "port": ("fix", "unsafe_fixes", "baseline", "write_baseline", "show_devices"),
    "show_devices": ("fix", "diff", "statistics", "baseline", "write_baseline"),
}


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    words = list(sys.argv[1:] if argv is None else argv)
    # Intermixed parsing would still read a name after `--` as an option.
    end = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_intermixed_args(words[:end])
    arguments.paths += words[end + 1 :]
    if arguments.stdin_filename and not arguments.paths:
        arguments.paths = [STDIN]
    arguments.paths = arguments.paths or ["."]
    arguments.stdin = STDIN in arguments.paths

    if arguments.stdin and len(arguments.paths) > 1:
        parser.error("`-` reads standard input and cannot be combined with other paths")
    if arguments.stdin_filename and not arguments.stdin:
        parser.error("--stdin-filename names standard input; give `-` as the only path")
    if arguments.write_baseline and (arguments.fix or arguments.diff):
        parser.error("--write-baseline cannot be combined with --fix or --diff; fix first, then record what is left")
    for mode, others in _EXCLUDED_BY.items():
        for other in others if getattr(arguments, mode) else ():
            if getattr(arguments, other):
                parser.error(f"--{mode} cannot be combined with --{other}".replace("_", "-"))
    if arguments.show_devices and arguments.output_format not in ("full", "concise"):
        parser.error(f"--show-devices has no {arguments.output_format} format")
    if arguments.statistics and arguments.output_format not in ("full", "concise", "json"):
        parser.error(f"--statistics has no {arguments.output_format} format; use full, concise or json")
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="torchdevlint",
        usage="%(prog)s [options] [PATH ...]",
        description="Find and fix PyTorch device-placement bugs in Python files and notebooks.",
        epilog="Exit status: 0 nothing left to report, 1 findings, 2 bad usage, bad settings or a failure.",
        allow_abbrev=False,
    )
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: .); - is standard input")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--explain", metavar="RULE", help="describe a rule and exit; ALL lists them")
    parser.add_argument("--lsp", action="store_true", help="run the language server on standard input and output")

    parser.add_argument("--show-devices", action="store_true", help="print the source with the device of each tensor")

    add = parser.add_argument_group("fixes").add_argument
    add("--fix", action="store_true", help="apply the safe fixes")
    add("--unsafe-fixes", action="store_true", help="include the fixes that may change behaviour")
    add("--port", action="store_true", help="make code that needs CUDA run on MPS, XPU and the CPU too")
    add("--diff", action="store_true", help="print the fixes or the port as a diff and write nothing")

    add = parser.add_argument_group("rules", "RULES are codes, prefixes, rule names or ALL, with commas.").add_argument
    add("--select", type=_words, action="extend", metavar="RULES", help="run these, whatever the settings select")
    add("--extend-select", type=_words, action="extend", default=[], metavar="RULES", help="run these as well")
    add("--ignore", type=_words, action="extend", default=[], metavar="RULES", help="do not run these")

    add = parser.add_argument_group("files").add_argument
    add("--exclude", type=_commas, action="extend", default=[], metavar="PATTERNS", help="skip these too")
    add("--force-exclude", action="store_true", help="skip excluded paths even when they are named")
    add("--stdin-filename", metavar="PATH", help="the file that standard input stands for")

    add = parser.add_argument_group("output").add_argument
    add("--output-format", choices=_FORMATS, default="full", help="default: full")
    add("--statistics", action="store_true", help="count the findings of each rule instead of listing them")
    add = parser.add_argument_group("exit status").add_argument
    add(
        "--fail-on",
        choices=("warning", "error"),
        default="warning",
        help="the least level that fails (default: warning)",
    )
    add("--exit-zero", action="store_true", help="exit with 0 whatever is found")
    add = parser.add_argument_group("baseline").add_mutually_exclusive_group().add_argument
    add("--baseline", type=Path, metavar="FILE", help="neither report nor fix the findings recorded in FILE")
    add("--write-baseline", type=Path, metavar="FILE", help="record the current findings in FILE")

    group = parser.add_argument_group("settings and speed")
    add = group.add_mutually_exclusive_group().add_argument
    add("--config", type=Path, metavar="FILE", help="read the settings from this TOML file")
    add("--isolated", action="store_true", help="read no settings")
    add = group.add_argument
    add("-j", "--jobs", type=_positive, default=_cores(), metavar="N", help="worker processes (default: all cores)")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    return parser


def _words(value: str) -> list[str]:
    words = value.replace(",", " ").split()
    if not words:
        raise argparse.ArgumentTypeError("names no rule")
    return words


def _commas(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]


def _positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {value!r}")
    return int(value)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
