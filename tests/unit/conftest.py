import pytest


@pytest.fixture(autouse=True)
def no_database(request):
    """pytest-django refuses a query from a test that did not ask for a database. Here, no test may ask."""
    if request.node.get_closest_marker("database") or "empty_postgres" in request.fixturenames:
        pytest.fail("A test that needs a database belongs in tests/integration or tests/system.")
