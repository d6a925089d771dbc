import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

pytestmark = pytest.mark.slow

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
LARGEST = 60_000  # bytes
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def kinds_shown(notebook):
    """By cell. Notices of compiling go to stderr."""
    return [
        {kind for output in cell.outputs for kind in output.get("data", [output.get("name")])} - {"stderr"}
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]


@each_notebook
def test_it_is_stored_small_and_with_nothing_of_the_machine(path):
    assert path.stat().st_size < LARGEST
    assert not re.findall(r'"stderr"|/tmp/|/home/|/Users/|Compiling|iopub', path.read_text("utf-8"))


@each_notebook
def test_it_runs_and_shows_what_is_stored(path, tmp_path, monkeypatch):
    monkeypatch.setenv("SIMULATE_NOTEBOOK_GAMES", "240")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(path, as_version=4)
    stored = kinds_shown(notebook)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert kinds_shown(notebook) == stored
    assert {"text/html", "image/png"} <= set.union(*stored)
    drawing = [
        bool(re.search(r"\.(plot|figure)\(", cell.source)) for cell in notebook.cells if cell.cell_type == "code"
    ]
    assert ["image/png" in kinds for kinds in stored] == drawing
