import httpx
import pytest

from tests.server.support import Teacher, serving


@pytest.fixture(scope="session")
def shared_client():
    with (
        serving() as address,
        httpx.Client(base_url=address, trust_env=False, timeout=60) as client,
    ):
        yield client


@pytest.fixture
def client(shared_client):
    """Talks to a real server on loopback, which holds nothing."""
    shared_client.delete("/api/everything")
    return shared_client


@pytest.fixture
def address(client):
    return str(client.base_url)


@pytest.fixture
def teacher(client):
    return Teacher(client)
