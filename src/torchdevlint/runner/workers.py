"""Worker processes that can die.

The standard pools cannot tell which task killed a worker, and then lose or hang on all the others.
"""

import contextlib
import importlib
import multiprocessing
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait

from torchdevlint.runner.job import Job, Report

# With less source than this for each, starting a worker costs more than it saves.
_BYTES_PER_WORKER = 40_000
_FORKING = sys.platform == "linux"
# Windows waits on at most 63 handles; the standard library's pool stops at 61 too.
_MOST_ON_WINDOWS = 61


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("fork") if _FORKING else multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, self.connection), daemon=True)
        self.process.start()
        theirs.close()
        self.batch: deque[Job] = deque()

    def stop(self) -> None:
        self.connection.close()
        self.process.kill()  # it writes nothing but cache entries, which are checked when read
        self.process.join()

    def cause_of_death(self) -> str:
        self.process.join()
        status = self.process.exitcode or 0
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return f"not checked: its worker process died ({how})"


def in_workers(work: Callable[[Job], Report], jobs: Sequence[Job], limit: int) -> Iterator[Report]:
    """Reports in the order that they finish."""
    queue = deque(jobs)
    count = _worker_count([len(job.project.disk.peek(str(job.target.path)) or "") for job in jobs], limit)
    if _FORKING and count > 1:
        for module in ("torchdevlint.checking.detection", "torchdevlint.ir.lowering"):
            importlib.import_module(module)  # once here, not once in each worker

    workers: list[_Worker] = []
    try:
        while queue or any(worker.batch for worker in workers):
            while queue and len(workers) < count:
                try:
                    workers.append(_Worker())
                except OSError:
                    count = len(workers)  # the system allows no more processes
            if not workers:
                yield from map(work, queue)
                return
            for worker in workers:
                if queue and not worker.batch:
                    # Neighbouring files share imports, so batches start large. They shrink so that all end together.
                    worker.batch.extend(queue.popleft() for _ in range(len(queue) // (2 * count) or 1))
                    with contextlib.suppress(OSError):  # a death shows when its pipe is read
                        worker.connection.send((work, worker.batch))

            ready = wait([worker.connection for worker in workers if worker.batch])
            for worker in [worker for worker in workers if worker.connection in ready]:
                job = worker.batch.popleft()
                try:
                    report = worker.connection.recv()
                except (EOFError, OSError):
                    report = Report(job.target.path, error=worker.cause_of_death())
                    queue.extendleft(reversed(worker.batch))
                    workers.remove(worker)
                    worker.stop()
                yield report
    finally:
        for worker in workers:
            worker.stop()


def _worker_count(sizes: Sequence[int], limit: int) -> int:
    count = min(limit, len(sizes), 1 + sum(sizes) // _BYTES_PER_WORKER)
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


def _serve(connection: Connection, parents_end: Connection) -> None:
    parents_end.close()  # or the pipe would stay open, and this worker alive, after the parent was killed
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    with contextlib.suppress(EOFError, OSError):
        while True:
            work, jobs = connection.recv()
            for job in jobs:
                connection.send(work(job))
