import gc
import os
import tempfile
from pathlib import Path

import pytest

# Test workers share the cores, so BLAS threads would only fight over them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# As in the app. At the default of 700, the collector walks the catalog and the test libraries over and over.
gc.set_threshold(50_000)

pytest.register_assert_rewrite("tests.problems.contract", "tests.problems.agreement")

USUAL_SEEDS = 3


def pytest_addoption(parser):
    purpose = f"variants of each family to check. Above {USUAL_SEEDS}, tests that take a sample sweep everything"
    parser.addoption("--seeds", type=int, default=USUAL_SEEDS, help=purpose)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def seeds(request):
    return range(request.config.getoption("--seeds"))


@pytest.fixture(scope="session")
def sampled(request):
    """Takes every nth item of a costly sweep, or all of them when `--seeds` asks for a long run."""
    is_long_run = request.config.getoption("--seeds") > USUAL_SEEDS
    return lambda items, every: list(items)[:: 1 if is_long_run else every]


@pytest.fixture(scope="session")
def data_homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def data_home(data_homes, monkeypatch):
    """No test sees the user's real history."""
    # Pytest numbers a new folder by listing all the others, which is slow once there are thousands.
    home = Path(tempfile.mkdtemp(dir=data_homes))
    monkeypatch.setenv("METRIC_DRILL_HOME", str(home))
    return home
