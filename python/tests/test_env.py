import json
import os
import re
import runpy
import warnings
from pathlib import Path

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from shopdrill import RequestError
from shopdrill.gym.shared import shared_server

EXAMPLES = Path(__file__).parents[2] / "examples"
WAIT = {"type": "wait"}


@pytest.mark.parametrize("options", [{"interface": "pixels", "dialect": "anthropic"}, {"screenshot": False}])
def test_it_passes_gymnasiums_check_with_no_warning(make, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(**options).unwrapped)


def test_the_example_is_paid_for_each_right_change_and_accepted(monkeypatch, capsys):
    monkeypatch.syspath_prepend(EXAMPLES)
    runpy.run_path(EXAMPLES / "gym_loop.py")
    printed = capsys.readouterr().out
    rewards = [float(reward) for reward in re.findall(r"reward (\S+)", printed)]
    assert len(rewards) > 1
    assert sum(rewards) == pytest.approx(1, abs=0.01)
    assert printed.endswith("accepted: True\n")


def test_by_default_only_the_verdict_is_a_reward_and_progress_is_in_info(make, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    from step_loop import policy

    env = make(scenario="catalog/offer-available-variants", layout="classic", screenshot=False)
    seen, info = env.reset(seed=2)
    assert info["progress"] == 0
    actions = policy(seen, seen["instruction"])
    steps = [env.step(next(actions))]
    while not steps[-1][2]:
        steps.append(env.step(actions.send(steps[-1][0])))
    assert [reward for _, reward, *_ in steps] == [0] * (len(steps) - 1) + [1]
    assert any(0 < info["progress"] < 1 for *_, info in steps)
    assert env.unwrapped.record["acceptedBeforeCorrection"] is True


def test_finish_terminates_and_frees_the_episode(make, live_episodes):
    env = make(screenshot=False, max_steps=1)
    env.reset()
    _, reward, terminated, truncated, info = env.step({"type": "finish"})
    assert (reward, terminated, truncated, info["is_success"]) == (0, True, False, False)
    assert live_episodes() == []
    with pytest.raises(ResetNeeded):
        env.step(WAIT)


def test_a_hand_in_on_the_page_terminates(make):
    env = make(screenshot=False, layout="classic")
    env.reset()
    seen, *_ = env.step({"type": "navigate", "url": "/admin/assignment"})
    button = re.search(r'button "Hand in[^"]*".*?\[ref=(\w+)\]', seen["snapshot"])[1]
    assert env.step({"type": "click", "ref": button})[2:4] == (True, False)


def test_the_budgets_last_step_truncates(make):
    env = make(screenshot=False, max_steps=2)
    env.reset()
    assert [env.step(WAIT)[1:4] for _ in range(2)] == [(0, False, False), (0, False, True)]


def test_a_malformed_action_is_an_error_that_costs_one_step(make):
    malformed = [
        *("I would click Save.", "", '{"type": "click", "x": ', "[" * 100_000, "\ud83d", None, 7, object(), b"x", []),
        *({"type": "\ud83d"}, {"type": "click", "x": float("nan"), "y": 1}, {"type": "finish", "status": "great"}),
        *([WAIT] * 101, {"type": "type", "text": "a" * 3_000_000}),
    ]
    env = make(screenshot=False, max_steps=len(malformed))
    env.reset()
    for count, action in enumerate(malformed, 1):
        seen, reward, terminated, truncated, info = env.step(action)
        assert seen["error"]
        assert seen in env.observation_space
        assert (info["error_code"], info["steps"]) == ("INVALID_ACTION", count)
        assert (reward, terminated, truncated) == (0, False, count == len(malformed))


@pytest.mark.parametrize(
    ("dialect", "action"),
    [
        ("shopdrill", {"type": "move", "x": np.int64(640), "y": np.float32(400)}),
        ("shopdrill", 'First I look.\n```json\n[{"type": "move", "x": 640, "y": 400}]\n```\n'),
        ("anthropic", json.dumps({"action": "mouse_move", "coordinate": [640, 400]})),
        ("gemini", {"name": "hover_at", "args": {"x": 500, "y": 500}}),
    ],
)
def test_it_takes_what_a_model_emits_and_its_own_samples(make, dialect, action):
    env = make(dialect=dialect, screenshot=False)
    env.reset(seed=1)
    assert action in env.action_space
    seen, *_ = env.step(action)
    assert (seen["error"], list(seen["cursor"])) == ("", [640, 400])
    env.action_space.seed(1)
    assert [env.step(env.action_space.sample())[0]["error"] for _ in range(3)] == [""] * 3


def test_a_screenshot_keeps_its_size_when_scaled_or_zoomed_and_is_what_is_rendered(make):
    env = make(interface="pixels", viewport={"width": 1025, "height": 701}, scale=0.5, render_mode="rgb_array")
    seen, _ = env.reset()
    assert "snapshot" not in seen
    assert seen["screenshot"].shape == (351, 513, 3)
    zoomed, *_ = env.step({"type": "zoom", "region": [0, 0, 50, 300]})
    assert zoomed in env.observation_space
    assert not zoomed["screenshot"][:, 100:].any()
    assert np.array_equal(env.render(), zoomed["screenshot"])


def test_a_seed_is_the_jobs_seed_and_options_choose_the_job(make, server):
    env = make(screenshot=False, variant="stale")
    seen, info = env.reset(seed=5)
    assert (info["seed"], info["variant"], info["layout"]) == (5, "stale", "compact")
    with server.start_episode(scenario=info["scenario"], variant="stale", seed=5, interface="api") as same:
        assert seen["instruction"] == same.instruction
    assert env.reset()[1]["seed"] != 5
    job = {"scenario": "promotions/schedule-sale", "variant": "normal", "seed": 9, "layout": "classic"}
    assert env.reset(options=job)[1].items() >= job.items()


def test_seeds_take_turns_at_a_list_of_tasks(make, server):
    tasks = server.tasks(scenario="promotions/schedule-sale", variant="stale", seeds=[11, 12])
    env = make(tasks=tasks, screenshot=False)
    assert [env.reset(seed=seed)[1]["seed"] for seed in range(3)] == [11, 12, 11]


def test_a_split_keeps_to_its_own_seeds_and_layouts(make):
    train, test = (make(split=split, screenshot=False) for split in ("train", "test"))
    assert not {row["scenario"] for row in train.unwrapped.tasks} & {row["scenario"] for row in test.unwrapped.tasks}
    trained, tested = train.reset(seed=3_000_003)[1], test.reset(seed=1)[1]
    assert (trained["seed"], trained["split"]) == (3, "train")
    assert trained["layout"] != "roomy"
    assert (tested["seed"], tested["split"], tested["layout"]) == (1_000_001, "test", "roomy")


def test_reset_and_close_free_the_episode(make, live_episodes):
    env = make(screenshot=False)
    env.reset()
    env.reset()
    assert [each["id"] for each in live_episodes()] == [env.unwrapped.episode.id]
    env.close()
    assert live_episodes() == []


def test_nothing_that_an_agent_gets_holds_the_token(make):
    env = make()
    given = repr((env.reset(), env.step("nonsense"), env.spec, vars(env.unwrapped.episode)))
    server = shared_server()
    inherited = repr(os.environ)
    assert server.token not in given + inherited + Path(f"/proc/{server.pid}/cmdline").read_text()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"scenario": "no/such"}, "no/such"),
        ({"scenario": None}, "Say what to play"),
        ({"variant": "odd"}, "variant"),
        ({"interface": "api"}, "shopdrill.Server"),
        ({"reward": "dense"}, "verdict or progress"),
        ({"tasks": []}, "at least one row"),
    ],
)
def test_a_bad_setting_is_refused_at_once(make, options, words):
    with pytest.raises(ValueError, match=words):
        make(**options)


def test_an_unknown_dialect_is_not_blamed_on_the_agent(make, live_episodes):
    with pytest.raises(RequestError, match="dialect"):
        make(dialect="klingon").reset()
    assert live_episodes() == []


def test_a_lossy_format_shows_nearly_the_same_picture(make):
    exact, lossy = (
        make(interface="pixels", **options).reset(seed=1)[0]["screenshot"].astype(int)
        for options in ({}, {"image_format": "jpeg", "image_quality": 60})
    )
    assert 0 < np.abs(exact - lossy).mean() < 5
    with pytest.raises(ValueError, match="image_quality"):
        make(image_quality=60)
