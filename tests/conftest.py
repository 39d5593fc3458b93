import logging
import os
import shutil

import pytest
from hypothesis import settings

import semgauge
from helpers import EXAMPLE, PUBLISHED, TOY, run

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["SEMGAUGE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ.pop("SEMGAUGE_MIRROR", None)


@pytest.fixture(autouse=True)
def forget_log_handlers():
    yield
    logging.getLogger("semgauge").handlers.clear()


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file


@pytest.fixture
def toy_file(write):
    return write("toy.obo", TOY)


@pytest.fixture
def toy(toy_file):
    return semgauge.read_ontology(toy_file)


@pytest.fixture(scope="session")
def fish():
    return semgauge.read_ontology(EXAMPLE / "anatomy.obo")


@pytest.fixture(scope="session")
def example_run(tmp_path_factory, private_cache):
    """A folder in which the whole example has run. Tests must leave it as it is."""
    folder = tmp_path_factory.mktemp("example")
    run(folder, PYTHONHASHSEED="1")
    return folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With several workers, one runs the example and every test that looks at it."""
    for item in items:
        if "example_run" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("example"))
        elif "old" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("release"))


@pytest.fixture
def among_examples(tmp_path, monkeypatch):
    """The current folder is a copy of the example's files, as the manual's commands expect."""
    shutil.copytree(PUBLISHED, tmp_path / "published")
    shutil.copytree(EXAMPLE, tmp_path / "example", ignore=shutil.ignore_patterns("config.yaml"))
    monkeypatch.chdir(tmp_path / "example")
    return tmp_path / "example"
