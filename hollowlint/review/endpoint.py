"""Sends packets to a server that speaks OpenAI's chat completions. Nothing else in hollowlint opens a connection."""

import asyncio
import ipaddress
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from hollowlint.model.errors import HollowlintError
from hollowlint.output.terminal import shortened
from hollowlint.review.answers import AnswerError
from hollowlint.review.packets import Packet

if TYPE_CHECKING:
    import openai

KEY_VARIABLE = "HOLLOWLINT_API_KEY"
RETRIES = 4  # the client waits as long as a rate limit asks, or longer each time
_OPENAI_HOST = "api.openai.com"
_SMALLEST_CONTEXT = 1024  # in tokens; a server that reports fewer is not counting
_ENDINGS = {"length": "the reply was cut off at the model's limit", "content_filter": "the server's filter withheld it"}
_ADVICE = {
    401: f"give the key in {KEY_VARIABLE}",
    403: f"check the key in {KEY_VARIABLE}",
    404: "check --model, and that --endpoint is the API's base address, which usually ends in /v1",
}


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(repr=False)

    @classmethod
    def at(cls, url: str, model: str) -> "Endpoint":
        """OpenAI's own variable is sent to OpenAI alone."""
        try:
            parts = urlsplit(url.strip())
            is_plain = parts.port != 0 and "@" not in parts.netloc and not parts.query and not parts.fragment
        except ValueError:
            raise HollowlintError("--endpoint is not a web address") from None
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise HollowlintError("--endpoint must start with http:// or https://, as in http://localhost:8080/v1")
        if not is_plain:
            raise HollowlintError(f"--endpoint cannot hold a password or a query; give a key in {KEY_VARIABLE}")
        is_openai = (parts.scheme, parts.hostname) == ("https", _OPENAI_HOST)
        key = (os.environ.get(KEY_VARIABLE) or (os.environ.get("OPENAI_API_KEY", "") if is_openai else "")).strip()
        if not key.isascii() or not key.isprintable():
            raise HollowlintError("the API key holds a character that no key can; copy it again")
        return cls(parts.geturl().rstrip("/").removesuffix("/chat/completions"), model, key)

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        with suppress(ValueError):
            return ipaddress.ip_address(host).is_loopback or ipaddress.ip_address(host).is_unspecified
        return host == "localhost"

    def without_key(self, text: str) -> str:
        """A server may repeat the key. One as short as a word is a local server's stand-in, and no secret."""
        return text.replace(self.key, "[key]") if len(self.key) >= 8 else text


def require_client() -> None:
    if not find_spec("openai"):
        raise HollowlintError('--endpoint needs the openai package: pip install "hollowlint[review]"')


def ask(
    endpoint: Endpoint,
    packets: Sequence[Packet],
    receive: Callable[[Packet, str | AnswerError], None],
    *,
    jobs: int,
    timeout: float,
) -> None:
    """Each reply is passed on as it comes. A fault that every packet would meet is raised once those sent are back."""
    import openai

    waiting, fatal = iter(packets), list[HollowlintError]()

    async def work(client: openai.AsyncOpenAI) -> None:
        while not fatal and (packet := next(waiting, None)):
            try:
                receive(packet, await _reply(client, endpoint, packet))
            except AnswerError as error:
                receive(packet, error)
            except HollowlintError as error:
                fatal.append(error)

    async def work_through() -> None:
        # Neither a redirect nor, for a server on this machine, a proxy may take the book anywhere else.
        transport = openai.DefaultAsyncHttpxClient(follow_redirects=False, trust_env=not endpoint.is_local)
        with _without_openai_settings(unless=urlsplit(endpoint.url).hostname == _OPENAI_HOST):
            client = openai.AsyncOpenAI(
                base_url=endpoint.url,
                api_key=endpoint.key or "none",
                max_retries=RETRIES,
                timeout=openai.Timeout(timeout, connect=min(timeout, 10)),
                http_client=transport,
            )
        async with client:
            await asyncio.gather(*(work(client) for _ in range(jobs)))

    asyncio.run(work_through())
    if fatal:
        raise fatal[0]


@contextmanager
def _without_openai_settings(unless: bool) -> Iterator[None]:
    """The client would send the account's ids and headers from the environment to any server."""
    aside = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_") and not unless}
    try:
        yield
    finally:
        os.environ.update(aside)


async def _reply(client: "openai.AsyncOpenAI", endpoint: Endpoint, packet: Packet) -> str:
    import openai

    try:
        # No other parameter is accepted by every model.
        response = await client.chat.completions.with_raw_response.create(
            model=endpoint.model, messages=[{"role": "user", "content": packet.text}]
        )
    except openai.APITimeoutError:
        raise AnswerError("no reply came in time; raise --timeout, or lower --jobs") from None
    except openai.APIConnectionError as error:
        cause = shortened(endpoint.without_key(str(error.__cause__ or error)))
        raise HollowlintError(f"{endpoint.url}: the connection failed: {cause}") from None
    except openai.APIStatusError as error:
        status, body = error.status_code, error.body
        words = shortened(endpoint.without_key(str(body.get("message", body) if isinstance(body, dict) else body)), 300)
        said = f"the server answered {status}" + (f": {words}" if body else "")
        if status < 400:
            raise HollowlintError(f"{endpoint.url}: it redirects elsewhere, which is not followed") from None
        if status in _ADVICE:
            raise HollowlintError(f"{endpoint.url}: {said} ({_ADVICE[status]})") from None
        if status == 402 or error.code == "insufficient_quota":
            raise HollowlintError(f"{endpoint.url}: {said}") from None
        raise AnswerError(said + " (lower --packet-words)" * (status == 413 or "context" in words)) from None
    return _content(endpoint.without_key(response.text), packet)


def _content(body: str, packet: Packet) -> str:
    try:
        completion = json.loads(body)
    except (ValueError, RecursionError):
        completion = None
    match completion:
        # Some servers drop the text that does not fit, and say nothing. No word is less than a token.
        case {"usage": {"prompt_tokens": int(read)}} if _SMALLEST_CONTEXT <= read < packet.words * 0.8:
            raise AnswerError(f"the server read only {read:,} tokens of it; lower --packet-words")
        case {"choices": [{"finish_reason": str(ending)}, *_]} if ending in _ENDINGS:
            raise AnswerError(_ENDINGS[ending])
        case {"choices": [{"message": {"refusal": str(refusal)}}, *_]} if refusal:
            raise AnswerError(f'the model refused: "{shortened(refusal)}"')
        case {"choices": [{"message": dict(message)}, *_]} if isinstance(content := message.get("content") or "", str):
            return content
    raise AnswerError(f'the reply is not a chat completion: "{shortened(body, 80)}"')
