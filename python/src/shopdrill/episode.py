from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Self, cast

from .errors import HarnessFault, RequestError, no_browser
from .transport import send
from .wire import EpisodeStatus, Observation, RunRecord, StartedEpisode

if TYPE_CHECKING:
    from .server import Server


class Episode:
    """A live store with a job in it. An agent gets `instruction`, `answer_schema` and the URLs, never this object.

    A URL that the episode's interface does not have is None.
    """

    def __init__(self, server: "Server", started: StartedEpisode) -> None:
        self._server = server
        self._path = f"/v1/episodes/{started['id']}"
        self.id = started["id"]
        self.instruction = started["instruction"] or ""
        self.answer_schema = started["answerSchema"]
        self.start_url = started.get("startUrl")
        self.step_url = started.get("stepUrl")
        self.api_url = started.get("apiUrl")
        self.mcp_url = started.get("mcpUrl")
        self.cli_url = started.get("cliUrl")

    def step(
        self,
        actions: object = (),
        dialect: str | None = None,
        observe: Mapping[str, bool | str | int] | None = None,
        *,
        binary: bool = False,
    ) -> Observation:
        """Takes one action or a list of them, and observes. A failed action is the reply's `error`.

        `observe` can name a `format` and a `quality`. With `binary`, the screenshot comes as the bytes of `image`.
        """
        if self.step_url is None:
            raise RequestError("Only the browser and pixels interfaces take steps.", "VALIDATION")
        batch = actions if isinstance(actions, list | tuple) else [actions]
        body = {"actions": batch, "dialect": dialect or "shopdrill", "observe": dict(observe or {})}
        try:
            seen = cast(Observation, send("POST", self.step_url, body, binary=binary))
        except HarnessFault as fault:
            self._server.explain(fault)
            raise
        if seen.get("errorCode") == "NOT_STORED":
            raise HarnessFault(seen["error"], seen["errorCode"])
        return seen

    def status(self) -> EpisodeStatus:
        return cast(EpisodeStatus, self._server.request("GET", self._path))

    def progress(self) -> float:
        """How much of the job is done, from 0 to 1. The episode goes on."""
        status = self.status()
        if status["scenario"] is None:
            raise RequestError("This store has no scenario, so it has no progress.", "CONFLICT")
        if status["progress"] is None:
            raise HarnessFault("The episode cannot be graded, through no fault of the agent's. Finish it to see why.")
        return status["progress"]

    def fork(self, count: int = 1) -> list["Episode"]:
        """New episodes that go on from this moment, each with its own store and page."""
        reply = self._server.request("POST", f"{self._path}/fork", {"count": count})
        return [Episode(self._server, each) for each in cast(dict[str, list[StartedEpisode]], reply)["episodes"]]

    def finish(self, report: Mapping[str, object] | None = None) -> RunRecord:
        """Closes the store and grades it. `report` is the agent's final report, unless it has handed one in."""
        record = cast(RunRecord, self._server.request("POST", f"{self._path}/finish", dict(report or {})))
        if record["reward"] is None:
            message = f"The episode has no reward, after a {record['failureType']} fault. {record['error']}"
            if "No working Chromium" in message:
                raise no_browser(message)
            raise HarnessFault(message, record=record)
        return record

    def close(self) -> None:
        """Frees the store and its page. An episode or a server that is gone already is no error."""
        with suppress(HarnessFault):
            self._server.request("DELETE", self._path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
