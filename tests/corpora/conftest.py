import pytest
import yaml
from corpora.loopback import Site
from corpora.material import write_files
from corpora.stages import Stages

from kibitz.corpora import http, pins
from kibitz.files import HOME


@pytest.fixture
def stages(tmp_path):
    return Stages(tmp_path / "results")


@pytest.fixture
def normalized(stages, tmp_path):
    def run(dataset, files, shards=1):
        stages.fetch(dataset, "folder", write_files(tmp_path / "mine", files))
        return stages.games(dataset, shards)

    return run


@pytest.fixture
def waits(monkeypatch):
    """The seconds of each sleep, none of which is slept."""
    slept = []
    monkeypatch.setattr(http, "sleep", slept.append)
    return slept


@pytest.fixture
def site(monkeypatch, waits):
    """A loopback server, which also stands in for GitHub."""
    monkeypatch.setenv("no_proxy", "*")
    with Site() as server:
        monkeypatch.setattr(pins, "GITHUB", f"{server.url}/github")
        monkeypatch.setattr(pins, "GITHUB_FILES", f"{server.url}/raw")
        yield server


@pytest.fixture
def other_site():
    with Site() as server:
        yield server


@pytest.fixture
def pin(monkeypatch, tmp_path, site):
    """Make sources.yaml hold just `pin(dataset, source, entry)`."""
    monkeypatch.setattr(pins, "SOURCES", tmp_path / "sources.yaml")
    return lambda dataset, source, entry: pins.SOURCES.write_text(
        yaml.safe_dump({dataset: {source: entry}})
    )


@pytest.fixture
def live(site, stages):
    """Fetch a dataset with config.yaml's own settings, but with `site` for every service."""

    def at_site(settings, changes):
        if "url" in settings:
            return settings | changes | {"url": site.url}
        return {name: at_site(part, changes.get(name, {})) for name, part in settings.items()}

    defaults = yaml.safe_load((HOME / "config.yaml").read_bytes())["live"]
    return lambda dataset, **changes: stages.fetch(
        dataset, "live", live=at_site(defaults[dataset], changes)
    )
