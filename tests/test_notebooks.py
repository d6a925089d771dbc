from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

pytestmark = pytest.mark.slow

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


@each_notebook
def test_it_is_stored_without_outputs(path):
    assert outputs_of(nbformat.read(path, as_version=4)) == []


@each_notebook
def test_it_runs_and_displays_a_table_and_a_figure(path, tmp_path, monkeypatch):
    monkeypatch.setenv("SIMULATE_NOTEBOOK_GAMES", "240")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.get("data", {}).get("text/html", "") for output in outputs_of(notebook)]
    assert any("<table" in html for html in shown)
    assert any("<img" in html and "data:image/svg+xml" in html for html in shown)
