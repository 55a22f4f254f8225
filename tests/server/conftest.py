import pytest

from tests.server.support import Line, Teacher, connect, serving


@pytest.fixture(scope="session")
def shared_line():
    return Line()


@pytest.fixture
def line(shared_line):
    yield shared_line
    shared_line.resume()


@pytest.fixture(scope="session")
def shared_client(shared_line):
    with serving(wrap=shared_line.wrap) as address, connect(address) as client:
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


@pytest.fixture(scope="session")
def stranger(shared_client):
    """Another account of the computer: it reaches the server, and has no token."""
    with connect(shared_client.base_url, token=None) as client:
        yield client
