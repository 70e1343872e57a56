"""JSON over HTTP. Each request has its own connection, so threads and forked processes need no care."""

import json
import urllib.error
import urllib.request
from email.parser import BytesHeaderParser
from http.client import HTTPException, HTTPResponse

from .errors import HarnessFault, RequestError, no_browser

TIMEOUT_SECONDS = 600

# A proxy from the environment could not reach loopback, and would be shown the token.
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

_MULTIPART = "multipart/form-data"

_CALLERS_MISTAKES = {400, 401, 403, 409, 413}


def _plain(value: object) -> object:
    """NumPy's values, and the Pydantic models in which vendors' SDKs return actions."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", exclude_none=True)
    raise TypeError(f"{type(value).__name__} is not JSON")


def _encode(body: object) -> bytes:
    try:
        return json.dumps(body, default=_plain, allow_nan=False).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise RequestError(f"This cannot be sent as JSON: {error}", "VALIDATION") from None


def _refusal(reply: urllib.error.HTTPError) -> Exception:
    try:
        with reply:
            problem = json.load(reply)
        detail, code = problem["detail"], problem["code"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return HarnessFault(f"Something other than Shopdrill answered, with {reply.code} {reply.reason}.")
    if code == "NO_BROWSER":
        return no_browser(detail)
    fields = [f"{name}: {why}" for name, why in problem.get("fields", {}).items() if why not in detail]
    return (RequestError if reply.code in _CALLERS_MISTAKES else HarnessFault)(" ".join([detail, *fields]), code)


def _parts(body: bytes, boundary: str) -> dict[str, bytes]:
    """By name. The `email` package would take longer over a picture's bytes than base64 does."""
    parts = {}
    for part in (b"\r\n" + body).split(f"\r\n--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        name = BytesHeaderParser().parsebytes(head.lstrip()).get_param("name", header="Content-Disposition")
        parts[str(name)] = content
    return parts


def _decode(reply: HTTPResponse) -> object:
    if reply.headers.get_content_type() != _MULTIPART:
        return json.loads(reply.read() or "null")
    parts = _parts(reply.read(), reply.headers.get_boundary(""))
    return {**json.loads(parts.pop("observation", b"")), **parts}


def send(method: str, url: str, body: object = None, token: str | None = None, binary: bool = False) -> object:
    data = None if body is None else _encode(body)
    headers = {"Content-Type": "application/json", "Accept": _MULTIPART if binary else "application/json"}
    request = urllib.request.Request(url, data, headers, method=method)
    if token is not None:
        request.add_unredirected_header("Authorization", f"Bearer {token}")
    try:
        with _DIRECT.open(request, timeout=TIMEOUT_SECONDS) as reply:
            return _decode(reply)
    except urllib.error.HTTPError as reply:
        raise _refusal(reply) from None
    except (OSError, HTTPException, json.JSONDecodeError) as error:
        raise HarnessFault(f"The Shopdrill server at {request.host} did not answer: {error}") from error
