import os
import subprocess
import sys
from pathlib import Path

import reasoner


def cache_after(statement, environment):
    code = f"from reasoner.boxes import program; {statement}; from reasoner.boxes import kernel; import numba"
    code += "; print(kernel._uniform.stats.cache_path); print(numba.config.CACHE_DIR)"
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def test_the_cache_is_outside_the_package_and_follows_the_constants(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment["XDG_CACHE_HOME"] = str(tmp_path)
    folder, setting = cache_after("pass", environment)
    assert not Path(folder).is_relative_to(Path(reasoner.__file__).parent)
    assert setting == ""  # the user's own compiled functions stay where they were
    assert cache_after("pass", environment)[0] == folder != cache_after("program.MARGIN = 0.02", environment)[0]
    assert Path(cache_after("pass", environment | {"NUMBA_CACHE_DIR": str(tmp_path / "own")})[0]).is_relative_to(
        tmp_path / "own"
    )
