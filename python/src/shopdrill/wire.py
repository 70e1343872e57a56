"""What the server takes and gives. Replies keep the server's own names for their fields."""

from typing import NotRequired, TypedDict


class Size(TypedDict):
    width: int
    height: int


class Point(TypedDict):
    x: float
    y: float


class Tab(TypedDict):
    index: int
    title: str
    active: bool


class Task(TypedDict):
    scenario: str
    variant: str
    seed: int
    layout: str
    split: NotRequired[str]


class EpisodeOptions(TypedDict, total=False):
    """None is the same as leaving an option out."""

    scenario: str | None
    variant: str | None
    seed: int | None
    layout: str | None
    split: str | None
    interface: str | None
    viewport: Size | None
    scale: float | None
    max_steps: int | None
    mcp_tools: str | None


class StartedEpisode(TypedDict):
    id: str
    instruction: str | None
    answerSchema: dict[str, object] | None
    startUrl: NotRequired[str]
    stepUrl: NotRequired[str]
    apiUrl: NotRequired[str]
    mcpUrl: NotRequired[str]
    cliUrl: NotRequired[str]


class EpisodeStatus(StartedEpisode):
    scenario: str | None
    variant: str | None
    seed: int
    interface: str
    layout: str
    split: str | None
    startedAt: str
    closed: bool
    steps: int
    terminated: bool
    truncated: bool
    progress: float | None


class Observation(TypedDict):
    """A step's reply. `screenshot` is in base64. A binary reply has the bytes of `image` in its place."""

    screenshot: NotRequired[str]
    image: NotRequired[bytes]
    viewport: Size
    cursor: Point
    tabs: list[Tab]
    snapshot: NotRequired[str]
    url: NotRequired[str]
    text: NotRequired[str]
    error: NotRequired[str]
    errorCode: NotRequired[str]
    steps: int
    done: bool
    terminated: bool
    truncated: bool


class RunRecord(TypedDict):
    """The fields of a run record that tell of the job and its verdict. It has the others too."""

    caseId: str
    variant: str
    seed: int
    interface: str
    layout: str
    reward: int | None
    progress: float | None
    acceptedBeforeCorrection: bool | None
    failureType: str | None
    checks: list[dict[str, object]]
    requests: list[dict[str, object]] | None
    lossUSD: float | None
    profitUSD: float | None
    tradingScore: float | None
    trading: dict[str, object] | None
    error: str | None
    notice: str | None
    reportedStatus: str | None
    steps: int | None
    privateEvidenceReference: str | None
