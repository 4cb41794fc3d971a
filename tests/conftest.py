from pathlib import Path

import pytest

import intellidance  # noqa: F401  (turns telemetry off before any test imports Piper)

pytest.register_assert_rewrite("tests.support")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the long tests")
    parser.addoption("--redraw", action="store_true", help="replace the reference stills")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        for item in items:
            if item.get_closest_marker("slow"):
                item.add_marker(pytest.mark.skip(reason="needs --slow"))


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the public test data is not beside the checkout")
    return SHARED_DATA


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INTELLIDANCE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
