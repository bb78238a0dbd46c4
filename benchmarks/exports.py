"""Export and import: a course with every lesson worked, and ten times as much."""

import io
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, race
from tripdesk import journal
from tripdesk.files import put
from tripdesk.paths import SHIPPED
from tripdesk.workspace import export_format, folder, packing, restoring


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        usual, large = (_worked(Path(scratch, str(times)), times) for times in (1, 10))
        pack_usual, pack_large = (partial(packing.pack, each, "Model") for each in (usual, large))
        return [
            race("Export, against zipping the notebooks", pack_usual, partial(_zip, usual)),
            race("Export of ten times the work, against the usual", pack_large, pack_usual),
            race(
                "Import of ten times the work, against the usual",
                partial(_restore, pack_large()[0]),
                partial(_restore, pack_usual()[0]),
            ),
        ]


def _worked(course: Path, times: int) -> Path:
    folder.init(course)
    for copy in range(times):
        for solution in (SHIPPED / "solutions").glob("*.ipynb"):
            name = f"copy-{copy}/{solution.name}" if copy else solution.name
            put(course / "notebooks" / name, solution.read_bytes())
    hint = {"version": journal.VERSION, "kind": "hint", "id": "memory.seed"}
    journal.write(course / export_format.PROGRESS, [hint | {"at": n} for n in range(300 * times)])
    return course


def _zip(course: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in (course / "notebooks").glob("*.ipynb"):
            archive.write(path, path.name)


def _restore(export: bytes) -> None:
    with tempfile.TemporaryDirectory() as course:
        restoring.restore(io.BytesIO(export), "the export", Path(course))
