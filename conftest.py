import os
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("repeatable", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("repeatable")

# .ci/run installs the extra `generate`, and sets the variable so that its tests cannot be passed over.
CAN_GENERATE = "REASONER_TEST_EXTRAS" in os.environ or all(map(find_spec, ("torch", "spacy", "en_core_web_sm")))
collect_ignore = (
    []
    if CAN_GENERATE
    else ["docs/generating.md", "tests/generation/test_generator.py", "tests/generation/test_models.py"]
)


@pytest.fixture
def can_generate():
    return CAN_GENERATE


@pytest.fixture(autouse=True)
def _examples_write_elsewhere(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
