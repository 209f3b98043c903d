import pytest

from hoopcast.store import Store


@pytest.fixture
def store(home):
    with Store(home.database) as opened:
        yield opened
