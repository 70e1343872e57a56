import base64
import copy
import json
import os
import pickle
import signal
from importlib.metadata import version
from pathlib import Path

import pytest

from shopdrill import HarnessFault, RequestError, Server, SetupError

JOB = "inventory/apply-stock-events"


def test_the_package_has_the_servers_version():
    assert version("shopdrill") == json.loads((Path(__file__).parents[2] / "package.json").read_bytes())["version"]


def test_an_episode_has_its_interfaces_address_and_is_graded(server):
    with server.start_episode(scenario=JOB, interface="api", seed=3, variant=None, max_steps=5) as episode:
        assert episode.instruction
        assert episode.api_url.endswith("/api/v1")
        assert episode.step_url is None
        record = episode.finish({"status": "failed"})
    assert (record["caseId"], record["seed"], record["reward"], record["reportedStatus"]) == (JOB, 3, 0, "failed")
    with pytest.raises(HarnessFault, match="no episode with this id"):
        episode.finish()


def test_a_step_acts_and_observes_what_is_asked(server):
    with server.start_episode(scenario=JOB) as episode:
        seen = episode.step({"type": "navigate", "url": "/admin/orders"}, observe={"screenshot": False})
        assert seen["url"].endswith("/admin/orders")
        assert "screenshot" not in seen
        assert "no action" in episode.step([{"action": "fly"}], dialect="anthropic")["error"]


def test_a_binary_step_gives_the_same_observation_with_the_picture_as_bytes(server):
    with server.start_episode(scenario=JOB) as episode:
        usual = episode.step(observe={"format": "webp", "quality": 50})
        binary = episode.step(observe={"format": "webp", "quality": 50}, binary=True)
        assert binary["image"][8:12] == b"WEBP"
        assert binary.pop("image") == base64.b64decode(usual.pop("screenshot"))
        assert binary == usual


@pytest.mark.parametrize(
    ("options", "words"),
    [({"scenario": "no/such"}, "no/such"), ({"seed": -1}, "seed"), ({"max_step": 1}, "not max_step")],
)
def test_a_bad_option_is_the_callers_mistake(server, options, words):
    with pytest.raises(RequestError, match=words):
        server.start_episode(**options)


def test_a_bad_flag_is_explained():
    with pytest.raises(SetupError, match="--max-pages"):
        Server(max_pages=0)


def test_a_copy_or_a_connection_shares_the_server_and_never_stops_it(server):
    for other in copy.deepcopy(server), pickle.loads(pickle.dumps(server)), Server.connect(server.url, server.token):
        with other:
            episode = other.start_episode(interface="api")
        assert episode.id in [each["id"] for each in server.request("GET", "/v1/episodes")]
        episode.close()
    with pytest.raises(RequestError, match="token"):
        Server.connect(server.url, "wrong").start_episode()


def test_a_dead_server_is_a_harness_fault():
    with Server() as server, server.start_episode(scenario=JOB, interface="api") as episode:
        os.kill(server.pid, signal.SIGKILL)
        with pytest.raises(HarnessFault, match="did not answer"):
            episode.finish()


def test_closing_stops_the_server():
    with Server() as server:
        assert server.live_url.startswith("http://127.0.0.1:")
        os.kill(server.pid, 0)
    with pytest.raises(ProcessLookupError):
        os.kill(server.pid, 0)
