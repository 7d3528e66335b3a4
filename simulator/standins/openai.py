"""OpenAI's API, with a script or a function in place of the model.

model.calls("get_weather_forecast", location="Osaka").then_says("Dry all day.")
model.fails(429, "rate_limit_exceeded", times=2).then_says("Hello.")
model.plays(lambda prompt: "Dry." if prompt.tool_results else ToolCall.of("get_alerts"))
"""

import email
import email.policy
import io
import itertools
import math
import re
import wave
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from domain.clock import Clock
from domain.dialogue import Media, ToolCall, compact_json
from simulator.standins.base import Request, Response, StandIn
from simulator.standins.openai_prompt import SeenPrompt, read_prompt
from simulator.standins.openai_replies import Generated, chat_reply, responses_reply
from simulator.standins.openai_rules import MODELS, Invalid, Traits, check_request, effort_of
from simulator.standins.openai_usage import PrefixCache, TokenCounts, output_tokens

Player = Callable[[SeenPrompt], str | ToolCall | Sequence[ToolCall]]

SAMPLE_ANSWER = "This is a sample answer, not a model's."
NO_LIVE_DATA = "I have no live data."
SAMPLE_TRANSCRIPT = "This is a sample transcript."
MAX_AUDIO_BYTES = 25_000_000
AUDIO_BYTES_PER_SECOND = 4000
_AUDIO_NAME = re.compile(r".+\.(flac|mp3|mp4|mpeg|mpga|m4a|ogg|wav|webm)")


@dataclass(frozen=True)
class Step:
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    finish: str = ""
    failure: Response | None = None
    is_lasting: bool = False


class OpenAIStandIn(StandIn):
    name = "openai_base"
    url_suffix = "/v1"
    is_optional = True

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.key: str | None = None
        """The only key accepted. Unset, any is."""
        self.models = dict(MODELS)
        self.props = Response({}, 404)
        """The page on which llama.cpp describes its model."""
        self.props_requests = 0
        self.first_token_seconds = 0.0
        self.tokens_per_second = float("inf")
        self.least_output_tokens = 0
        """Bills a short reply as a longer one."""
        self.script: deque[Step] = deque()
        self.prompts: deque[SeenPrompt] = deque(maxlen=1000)
        self.recordings: deque[Media] = deque(maxlen=10)
        self.invalid: list[str] = []
        self.call_count = 0
        self.billed = TokenCounts(0, 0, 0, 0)
        self._player: Player = lambda _: SAMPLE_ANSWER
        self._transcript = SAMPLE_TRANSCRIPT
        self._drops_tools = False
        self._cache = PrefixCache()
        self._ids = itertools.count(1)

    def says(self, text: str) -> Self:
        return self._add(Step(text))

    def calls(self, name: str, raw_arguments: str | None = None, /, **arguments: Any) -> Self:
        """Script a reply that calls a tool. `raw_arguments` are sent as given, even malformed."""
        return self._add(Step()).and_calls(name, raw_arguments, **arguments)

    def and_calls(self, name: str, raw_arguments: str | None = None, /, **arguments: Any) -> Self:
        """Add another tool call to the last scripted reply."""
        call = ToolCall(name, compact_json(arguments) if raw_arguments is None else raw_arguments)
        self.script[-1] = replace(self.script[-1], calls=(*self.script[-1].calls, call))
        return self

    def cut_off(self, reason: str = "length") -> Self:
        """End the last scripted reply with `length` or `content_filter`."""
        self.script[-1] = replace(self.script[-1], finish=reason)
        return self

    def fails(self, status: int = 500, code: str | None = None, times: int | None = None) -> Self:
        """Script an error, `times` times, or else until `recovers` or the next scripted step."""
        kind = code if code == "insufficient_quota" else "api_error"
        error = {"message": "A scripted failure.", "type": kind, "param": None, "code": code}
        for _ in range(times or 1):
            self._add(Step(failure=Response({"error": error}, status), is_lasting=times is None))
        return self

    def hangs(self) -> Self:
        """Stop answering until `recovers` or the next scripted step."""
        return self._add(Step(failure=Response({}, 504, delay=3600), is_lasting=True))

    then_says, then_calls, then_fails = says, calls, fails

    def plays(self, player: Player) -> None:
        """Let `player` answer whenever the script is empty."""
        self._player = player

    def hears(self, text: str) -> Self:
        self._transcript = text
        return self

    def recovers(self) -> None:
        super().recovers()
        self.script = deque(step for step in self.script if not step.failure)

    def drops_tools(self) -> None:
        """Ignore tools with no error, as llama.cpp does if the chat template has none."""
        self.props = Response({"chat_template_caps": {"supports_tools": False}})
        self._drops_tools = True

    def handle(self, request: Request) -> Response:
        # /props is not part of OpenAI's API, so the scripted faults do not apply.
        if request.path == "/props":
            self.props_requests += 1
            return self.props
        return super().handle(request)

    def answer(self, request: Request) -> Response:
        try:
            return self._route(request)
        except Invalid as fault:
            refusal = fault
        except (LookupError, TypeError, ValueError, AttributeError) as fault:
            refusal = Invalid(f"The request is malformed: {fault!r}")
        self.invalid.append(str(refusal))
        return refusal.response

    def _add(self, step: Step) -> Self:
        if self.script and self.script[-1].is_lasting:
            self.script.pop()
        self.script.append(step)
        return self

    def _route(self, request: Request) -> Response:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        if scheme != "Bearer" or not key or key != (self.key or key):
            raise Invalid(f"Incorrect API key provided: {key}.", None, "invalid_api_key", 401)
        match request.method, request.path.split("/")[1:]:
            case "POST", ["v1", "chat", "completions"]:
                return self._generate(request, is_chat=True)
            case "POST", ["v1", "responses"]:
                return self._generate(request, is_chat=False)
            case "POST", ["v1", "audio", "transcriptions"]:
                return self._transcribe(request)
            case "GET", ["v1", "models", name]:
                ends = self._traits(name).shutdown
                about = {"id": name, "object": "model", "created": 0, "owned_by": "openai"}
                return Response({**about, "shutdown_date": ends and ends.isoformat()})
        raise Invalid(f"Invalid URL ({request.method} {request.path})", status=404)

    def _traits(self, name: str) -> Traits:
        traits = self.models.get(name)
        if not traits or (traits.shutdown and traits.shutdown <= self.clock().date()):
            raise Invalid(f"The model `{name}` does not exist.", None, "model_not_found", 404)
        return traits

    def _generate(self, request: Request, is_chat: bool) -> Response:
        body = request.json
        traits = self._traits(body["model"])
        check_request(body, traits, is_chat)
        prompt = read_prompt(body)
        self.prompts.append(prompt)
        is_blind = self._drops_tools and "tools" in body
        step = Step(NO_LIVE_DATA) if is_blind else self._next_step(prompt)
        if step.failure:
            return step.failure
        now = self.clock()
        step = _as_action(step) if prompt.api == "prompted" else step
        output = max(self.least_output_tokens, output_tokens(step.text, step.calls))
        tokens = self._cache.count(body, traits.has_breakpoints, output, now)
        self.call_count += 1
        self.billed = TokenCounts(
            *(n + vars(tokens)[kind] for kind, n in vars(self.billed).items())
        )
        made = Generated(
            self.call_count,
            int(now.timestamp()),
            step.text,
            tuple(replace(call, id=f"call_{next(self._ids)}") for call in step.calls),
            step.finish,
            tokens,
            has_reasoned=effort_of(body, traits) != "none",
        )
        return Response(
            (chat_reply if is_chat else responses_reply)(body, made),
            delay=self.first_token_seconds + output / self.tokens_per_second,
        )

    def _next_step(self, prompt: SeenPrompt) -> Step:
        if self.script:
            return self.script[0] if self.script[0].is_lasting else self.script.popleft()
        played = self._player(prompt)
        if isinstance(played, str):
            return Step(played)
        return Step(calls=(played,) if isinstance(played, ToolCall) else tuple(played))

    def _transcribe(self, request: Request) -> Response:
        head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
        form: Any = email.message_from_bytes(head + request.body, policy=email.policy.HTTP)
        fields = {p.get_param("name", header="Content-Disposition"): p for p in form.iter_parts()}
        model = fields["model"].get_payload()
        self._traits(model)
        if (refused := "language" if model == "gpt-transcribe" else "languages[]") in fields:
            raise Invalid(f"Unsupported parameter: '{refused}'.", refused)
        for part in form.iter_parts():
            is_language = part.get_param("name", header="Content-Disposition") == "languages[]"
            if is_language and not re.fullmatch("[a-z]{2}", part.get_payload()):
                raise Invalid("Languages must be in ISO-639-1 format.", "languages")
        upload = fields["file"]
        audio = Media(upload.get_payload(decode=True), upload.get_content_type())
        is_named = _AUDIO_NAME.fullmatch(upload.get_filename(""))
        if not (is_named and audio.content and audio.mime_type.startswith(("audio/", "video/"))):
            raise Invalid("Unsupported file format.", "file", "unsupported_value")
        if len(audio.content) > MAX_AUDIO_BYTES:
            raise Invalid("Maximum content size limit exceeded.", "file", status=413)
        if self.script and self.script[0].is_lasting and (failure := self.script[0].failure):
            return failure
        self.recordings.append(audio)
        usage = {"type": "duration", "seconds": math.ceil(_seconds_of(audio))}
        return Response({"text": self._transcript, "usage": usage}, delay=self.first_token_seconds)


def _seconds_of(audio: Media) -> float:
    """Return a WAV file's length, or a guess at any other's."""
    try:
        with wave.open(io.BytesIO(audio.content)) as sound:
            return float(sound.getnframes() / sound.getframerate())
    except (wave.Error, EOFError):
        return len(audio.content) / AUDIO_BYTES_PER_SECOND


def _as_action(step: Step) -> Step:
    """Rewrite a step as the prompted style's JSON reply, which holds one call or an answer."""
    call = step.calls[0] if step.calls else ToolCall.of("answer", text=step.text)
    text = f'{{"action":{{"tool":{compact_json(call.name)},"arguments":{call.arguments}}}}}'
    return Step(text, finish=step.finish)
