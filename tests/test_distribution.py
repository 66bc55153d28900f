"""The source distribution holds the whole project, and the wheel the whole package."""

import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = "reasoner", "tests", "docs", "tools"


def test_nothing_is_left_out(tmp_path):
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "MANIFEST.in", "README.md", "CHANGELOG.md", "LICENSE", "conftest.py", "mkdocs.yml"):
        shutil.copy(ROOT / name, tmp_path)
    files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    code = "from setuptools import build_meta as b; b.build_sdist('dist'); b.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True)
    with tarfile.open(*tmp_path.glob("dist/english_reasoner-*.tar.gz")) as source:
        assert files <= {name.partition("/")[2] for name in source.getnames()}
    with zipfile.ZipFile(*tmp_path.glob("dist/english_reasoner-*.whl")) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == {name for name in files if name.startswith("reasoner/")}
