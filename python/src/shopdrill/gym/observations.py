"""A step's reply, as Gymnasium's observation."""

import io
import json
import math
from dataclasses import dataclass
from urllib.parse import urlsplit

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray
from PIL import Image

from ..episode import Episode
from ..wire import Observation, Size
from .text import Unicode

Pixels = NDArray[np.uint8]
Seen = dict[str, object]

_TEXTS = {"instruction": 100_000, "answer_schema": 100_000, "tabs": 100_000, "error": 10_000}
_PAGE_TEXTS = {"snapshot": 1_000_000, "text": 1_000_000, "url": 10_000}


def frame_of(viewport: Size | None, scale: float | None) -> Size:
    """The size of a screenshot. The server rounds a half up, and Python's `round` does not."""
    size, factor = viewport or {"width": 1280, "height": 800}, 1 if scale is None else scale
    return {"width": math.floor(size["width"] * factor + 0.5), "height": math.floor(size["height"] * factor + 0.5)}


@dataclass(frozen=True)
class Observer:
    frame: Size
    screenshot: bool
    tree: bool

    @property
    def _limits(self) -> dict[str, int]:
        return _TEXTS | _PAGE_TEXTS if self.tree else _TEXTS

    def space(self) -> spaces.Dict:
        width, height = self.frame["width"], self.frame["height"]
        parts: dict[str, Space[object]] = {name: Unicode(limit) for name, limit in self._limits.items()}
        parts["cursor"] = spaces.Box(0, np.array([width, height]), dtype=np.int64)
        if self.screenshot:
            parts["screenshot"] = spaces.Box(0, 255, (height, width, 3), np.uint8)
        return spaces.Dict(parts)

    def pixels(self, reply: Observation) -> Pixels:
        """A zoom can be narrower or lower than the screen. It is set in the top left corner, on black."""
        with Image.open(io.BytesIO(reply["image"])) as picture:
            return np.array(picture.convert("RGB").crop((0, 0, self.frame["width"], self.frame["height"])))

    def observe(self, episode: Episode, reply: Observation) -> Seen:
        texts = {
            "instruction": episode.instruction,
            "answer_schema": json.dumps(episode.answer_schema, ensure_ascii=False) if episode.answer_schema else "",
            "tabs": json.dumps(reply["tabs"], ensure_ascii=False),
            "error": reply.get("error", ""),
            "snapshot": reply.get("snapshot", ""),
            "text": reply.get("text", ""),
            "url": reply.get("url", ""),
        }
        # Each episode has its own address. Without it, a seed always looks the same, and `navigate` takes the rest.
        root = "/e/" + urlsplit(episode.step_url or "").path.split("/")[-2]
        texts["url"] = texts["url"].partition(root)[2] or texts["url"]
        seen: Seen = {name: texts[name].replace(root, "")[:limit] for name, limit in self._limits.items()}
        cursor = [reply["cursor"]["x"], reply["cursor"]["y"]]
        seen["cursor"] = np.clip(cursor, 0, [self.frame["width"], self.frame["height"]]).astype(np.int64)
        if self.screenshot:
            seen["screenshot"] = self.pixels(reply)
        return seen
