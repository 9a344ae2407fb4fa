import pytest

from tools.release import NoHistory, install_release


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """Options that start the released program."""
    pytest.importorskip("orjson", reason="the last release needs orjson")
    try:
        return {"PYTHONPATH": str(install_release(tmp_path_factory.mktemp("release")))}
    except NoHistory as reason:
        pytest.skip(str(reason))
