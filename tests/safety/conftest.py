import json
from pathlib import Path

import pytest

from simulate.engine.bots import trust


def contents(folder="."):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def edit_manifest(folder, change):
    file = Path(folder, "manifest.json")
    manifest = json.loads(file.read_text())
    change(manifest)
    file.write_text(json.dumps(manifest))


@pytest.fixture
def become_another_user(tmp_path_factory, monkeypatch):
    def forget():
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        monkeypatch.setattr(trust, "_played", {})

    return forget


@pytest.fixture
def uncompiled(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
