"""Run the notebooks again, and store them with small outputs that are the same on any machine.

python notebooks/refresh.py [NOTEBOOK...]
"""

import base64
import io
import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

DOTS_PER_INCH, COLOURS = 90, 48


def smaller(png):
    file = io.BytesIO()
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
    image.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(file, "png", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def refresh(path, folder):
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, record_timing=False, coalesce_streams=True)
    client.execute(cwd=folder)
    notebook.metadata.language_info = {"name": "python"}
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]  # notices of compiling
        for data in (output.data for output in cell.outputs if "image/png" in output.get("data", {})):
            data["image/png"] = smaller(data["image/png"])
    nbformat.write(notebook, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "matplotlibrc").write_text(f"figure.dpi: {DOTS_PER_INCH}\n")
        os.environ.pop("SIMULATE_NOTEBOOK_GAMES", None)
        for path in sys.argv[1:] or sorted(Path(__file__).parent.glob("*.ipynb")):
            refresh(path, folder)
