"""Scores real fix commits: the bug is in the parent of each."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from benchmarks.clones import require, unpack

from .labels import Row, codes_on_label, cured, read_rows
from .linters import Lint, in_parallel


def sources_at(row: Row, side: str, clones: Path, work: Path) -> Path:
    revision = row["commit"] + ("^" if side == "before" else "")
    return unpack(row["repo"], revision, clones, work / f"{row['commit'][:12]}-{side}")


def tally(label: str, rows: list[Row], hits: list[set[str]]) -> str:
    caught = Counter(row[label] for row, hit in zip(rows, hits, strict=True) if hit)
    totals = Counter(row[label] for row in rows).most_common()
    return f"by {label}: " + ", ".join(f"{value} {caught[value]}/{total}" for value, total in totals)


def score_commits(manifest: Path, clones: Path, lint: Lint, work: Path) -> None:
    def caught_by(row: Row) -> set[str]:
        old = sources_at(row, "before", clones, work)
        before = lint(old, row["path"])
        # A mined repair has no `reach`. Its lines are those that changed, which may be far from the failure.
        is_labelled = "reach" in row
        codes = codes_on_label(before, old / row["path"], row["lines"]) if is_labelled else {f.code for f in before}
        return codes and cured(codes, before, lint(sources_at(row, "after", clones, work), row["path"]))

    rows = read_rows(manifest)
    require((row["repo"] for row in rows), clones)
    hits = in_parallel(caught_by, rows)
    for row, hit in zip(rows, hits, strict=True):
        place = f"{row['commit'][:12]}-before/{row['path']}:{row['lines'][0][0]}"
        print(f"{','.join(sorted(hit)) or 'missed':8}{place} [{row.get('reach', row['kind'])}] {row.get('note', '')}")
    print(*(tally(label, rows, hits) for label in ("kind", "reach") if label in rows[0]), sep="\n")
    print(f"caught {sum(map(bool, hits))}/{len(rows)}")
