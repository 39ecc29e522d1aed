"""Imports torch once, then forks for each request that `runner` sends as a line of JSON."""

import contextlib
import gc
import importlib
import io
import json
import os
import signal
import sys
import tempfile
import traceback
import types
import warnings
from pathlib import Path

from . import machine
from .outcome import Outcome, Verdict, classify

SECONDS_ALLOWED = 300  # only so that a hung program cannot hang the suite


def run_program(text, path, arguments, pretend):
    folder = str(Path(path).parent)
    sys.argv, sys.path[0] = [path, *arguments], folder
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = path
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            exec(compile(text, path, "exec"), vars(main))
        except SystemExit as stop:
            if stop.code:
                return Outcome(Verdict.OTHER_ERROR, output.getvalue(), repr(stop))
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if frame.filename.startswith(folder + os.sep)]
            is_own_assertion = isinstance(error, AssertionError) and frames[-1] in own
            verdict = Verdict.ASSERTION if is_own_assertion else classify(error, pretend=pretend)
            place = (Path(own[-1].filename).name, own[-1].lineno) if own else ()
            return Outcome(verdict, output.getvalue(), f"{type(error).__name__}: {error}", *place)
    return Outcome(Verdict.RAN, output.getvalue())


def run_and_forget(text, path, arguments, pretend):
    """The next program may have a neighbour of the same name, or import the same one again."""
    known = set(sys.modules)
    outcome = run_program(text, path, arguments, pretend)
    for name in sys.modules.keys() - known:
        if (Path(path).parent / f"{name}.py").is_file():
            del sys.modules[name]
    return outcome


def run_in_child(request, driver, scratch, reply):
    os.setpgid(0, 0)
    signal.alarm(SECONDS_ALLOWED)
    os.chdir(request["folder"] or scratch)
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    if driver:
        driver.install(request["gpus"])
    elif request["gpus"]:
        os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(map(str, range(request["gpus"])))
    outcomes = [run_and_forget(*program, pretend=bool(driver)) for program in request["programs"]]
    reply.write_text(json.dumps(outcomes))


def answer(request, driver):
    with tempfile.TemporaryDirectory() as scratch:
        reply = Path(scratch) / ".outcomes"
        if (child := os.fork()) == 0:
            try:
                run_in_child(request, driver, scratch, reply)
            finally:
                os._exit(0)
        _, status = os.waitpid(child, 0)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)  # workers that the program left behind
        if reply.exists():
            return reply.read_text()
    return json.dumps([Outcome(Verdict.DIED, error=f"wait status {status}")] * len(request["programs"]))


def serve(with_gpus):
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    if not with_gpus:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    driver = machine.start() if with_gpus else None
    importlib.import_module("torch._dynamo")  # optimizers import it on first use, which takes seconds
    if driver:
        driver.visible = driver.started_in = None  # that import asks for the GPUs, and each program must be first to
    gc.freeze()  # or a collection in a child would copy every page
    for line in sys.stdin:
        print(answer(json.loads(line), driver), flush=True)
