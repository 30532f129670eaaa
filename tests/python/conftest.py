import pytest

from fgc_lab import ControlEngine
from support import FIELD


@pytest.fixture
def batch():
    with ControlEngine(FIELD, worlds=4, threads=2) as engine:
        yield engine


@pytest.fixture
def single():
    with ControlEngine(FIELD) as engine:
        yield engine
