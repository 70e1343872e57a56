import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, Self, cast

import gymnasium
from gymnasium.error import ResetNeeded

from ..episode import Episode
from ..errors import HarnessFault, RequestError
from ..server import Server
from ..wire import EpisodeOptions, Observation, RunRecord, Size
from .actions import ActionSpace, NativeAction, decoded
from .jobs import choose, listed, selected
from .observations import Observer, Pixels, Seen, frame_of
from .shared import shared_server

Info = dict[str, object]
Transition = tuple[Seen, float, bool, bool, Info]

_JOB_FIELDS = ("scenario", "variant", "seed", "layout", "split")
_BAD_ACTIONS = ("VALIDATION", "PAYLOAD_TOO_LARGE")
_WAIT = NativeAction(type="wait")


def _progress_of(episode: Episode) -> float:
    try:
        return episode.progress()
    except HarnessFault:
        # Only the record says what the fault was, and this raises with it.
        episode.finish()
        raise


class ShopdrillEnv(gymnasium.Env[Seen, object]):
    """A merchant's admin, worked by mouse and keys. A fault that is not the agent's raises `HarnessFault`."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012 (Gymnasium's own declaration)

    def __init__(
        self,
        scenario: str | Sequence[str] | None = None,
        *,
        suite: str | None = None,
        split: str | None = None,
        variant: str | Sequence[str] | None = None,
        seeds: str | Iterable[int] | None = None,
        layout: str | None = None,
        tasks: Iterable[Mapping[str, object]] | None = None,
        interface: Literal["browser", "pixels"] = "browser",
        screenshot: bool = True,
        image_format: Literal["png", "jpeg", "webp"] = "png",
        image_quality: int | None = None,
        dialect: str = "shopdrill",
        viewport: Size | None = None,
        scale: float | None = None,
        max_steps: int | None = None,
        reward: Literal["verdict", "progress"] = "verdict",
        track_progress: bool = True,
        server: Server | None = None,
        render_mode: str | None = None,
    ) -> None:
        filters = {"scenario": scenario, "suite": suite, "variant": variant, "seeds": seeds}
        if interface not in ("browser", "pixels"):
            raise ValueError(f"`interface` is browser or pixels. For {interface!r}, use shopdrill.Server.")
        if interface == "pixels" and not screenshot:
            raise ValueError("The pixels interface has nothing to show but its screenshot.")
        if image_format not in ("png", "jpeg", "webp"):
            raise ValueError(f"`image_format` is png, jpeg or webp, not {image_format!r}.")
        if image_quality is not None and (image_format == "png" or image_quality not in range(1, 101)):
            raise ValueError("`image_quality` is a whole number from 1 to 100, for jpeg and webp.")
        if reward not in ("verdict", "progress"):
            raise ValueError(f"`reward` is verdict or progress, not {reward!r}.")
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"`render_mode` is rgb_array or None, not {render_mode!r}.")
        if tasks is not None and any(value is not None for value in filters.values()):
            raise ValueError("`tasks` takes the place of `scenario`, `suite`, `variant` and `seeds`.")

        self._server = server
        # An async vector's workers find the shared server only if it was running before them.
        running = server or shared_server()
        filters |= {"split": split, "layout": layout, "interface": interface}
        self._rows = selected(running, filters) if tasks is None else listed(tasks)
        self._settings = EpisodeOptions(
            interface=interface, split=split, layout=layout, viewport=viewport, scale=scale, max_steps=max_steps
        )
        self._dialect = dialect
        self._encoding: dict[str, bool | str | int] = {
            "format": image_format,
            **({} if image_quality is None else {"quality": image_quality}),
        }
        self._is_dense = reward == "progress"
        self._tracks_progress = track_progress or self._is_dense
        self._observer = Observer(frame_of(viewport, scale), screenshot, tree=interface == "browser")
        self.observation_space = cast(gymnasium.Space[Seen], self._observer.space())
        self.action_space = ActionSpace(self._observer.frame)
        self.render_mode = render_mode

        self.episode: Episode | None = None
        """The episode under way."""
        self.record: RunRecord | None = None
        """The run record of the episode that has just ended."""
        self._reply: Observation | None = None
        self._job: Info = {}
        self._progress = 0.0

    @property
    def tasks(self) -> list[dict[str, object]]:
        """What resets choose from."""
        return copy.deepcopy(self._rows)

    def reset(self, *, seed: int | None = None, options: Mapping[str, object] | None = None) -> tuple[Seen, Info]:
        """`options` is a row of `Server.tasks`, or some of its fields."""
        if unknown := (options or {}).keys() - set(_JOB_FIELDS):
            raise ValueError(f"`options` takes {', '.join(_JOB_FIELDS)}, not {', '.join(sorted(unknown))}.")
        super().reset(seed=seed)
        self.close()
        chosen = choose(self._rows, self._settings["split"], seed, self.np_random)
        if options and "seed" in options:
            chosen.pop("layout", None)
        job = cast(EpisodeOptions, {**self._settings, **chosen, **(options or {})})
        return self.begin((self._server or shared_server()).start_episode(**job))

    def begin(self, episode: Episode) -> tuple[Seen, Info]:
        """Takes over an episode that has this environment's interface and screen, and observes it."""
        self.close()
        self.episode, self.record = episode, None
        with self._freed_on_failure():
            self._reply = self._send(episode, [])
            status = episode.status()
            self._job = {name: dict(status)[name] for name in _JOB_FIELDS}
            self._progress = _progress_of(episode) if self._tracks_progress else 0.0
            return self._observer.observe(episode, self._reply), self._info(self._reply)

    def step(self, action: object) -> Transition:
        episode, before = self._under_way(), self._progress
        with self._freed_on_failure():
            self._reply = reply = self._act(episode, action)
            if reply["terminated"] or reply["truncated"]:
                self.record = episode.finish()
                self._progress = float(self.record["progress"] or 0)
                self.close()
            elif self._tracks_progress:
                self._progress = _progress_of(episode)
        verdict = float(self.record["reward"] or 0) if self.record else 0.0
        reward = self._progress - before if self._is_dense else verdict
        seen = self._observer.observe(episode, reply)
        return seen, reward, reply["terminated"], reply["truncated"], self._info(reply)

    def twins(self, count: int) -> list[tuple[Self, Episode]]:
        """Idle environments like this one, each with a fork of its episode to `begin`."""
        episodes = self._under_way().fork(count)
        twins = [copy.copy(self) for _ in episodes]
        # Spawning leaves this environment's own draws as they would have been.
        for twin, random in zip(twins, self.np_random.spawn(count), strict=True):
            twin.episode, twin.np_random, twin.action_space = None, random, ActionSpace(self._observer.frame)
        return list(zip(twins, episodes, strict=True))

    def render(self) -> Pixels | None:
        if self.render_mode is None:
            return None
        if self._reply is None:
            raise ResetNeeded("There is nothing to render before reset().")
        return self._observer.pixels(self._reply)

    def close(self) -> None:
        episode, self.episode = self.episode, None
        if episode:
            episode.close()

    def _under_way(self) -> Episode:
        if self.episode is None:
            raise ResetNeeded("No episode is under way. Call reset().")
        return self.episode

    @contextmanager
    def _freed_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            self.close()
            raise

    def _send(self, episode: Episode, action: object) -> Observation:
        dialect = "shopdrill" if isinstance(action, NativeAction) else self._dialect
        observe = {"screenshot": self._observer.screenshot or self.render_mode is not None, **self._encoding}
        return episode.step(action, dialect, observe, binary=True)

    def _act(self, episode: Episode, action: object) -> Observation:
        """Every call costs a step, even what the server refuses or takes for free, so that every episode ends."""
        steps = self._reply["steps"] if self._reply else 0
        try:
            reply = self._send(episode, decoded(action))
            if reply["steps"] > steps or reply["done"]:
                return reply
            error, code = reply.get("error", "There was no action in that."), reply.get("errorCode", "INVALID_ACTION")
        except RequestError as refusal:
            if refusal.code not in _BAD_ACTIONS:
                raise HarnessFault(str(refusal), refusal.code) from refusal
            error, code = str(refusal), "INVALID_ACTION"
        return {**self._send(episode, _WAIT), "error": error, "errorCode": code}

    def _info(self, reply: Observation) -> Info:
        info = {**self._job, "steps": reply["steps"], "error_code": reply.get("errorCode")}
        if self._tracks_progress or self.record:
            info["progress"] = self._progress
        if self.record:
            info |= {"is_success": self.record["reward"] == 1, "failure_type": self.record["failureType"]}
        return info
