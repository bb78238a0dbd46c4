"""A stand-in for Groq's chat API on loopback: the free tier's limits, on a fake clock.

It follows Groq's documentation and the error texts that users have reported. Its answers come from
the practice model, so it shows how the client behaves and nothing about how a language model does.
"""

import json
import math
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from langchain_core.messages import convert_to_messages

from tripdesk.models.practice import PracticeModel
from tripdesk.models.tokens import estimate

KEY = "gsk_standInKeyThatMustNeverBeShown"
MODEL = "openai/gpt-oss-120b"
RETIRED = "llama3-70b-8192"
MINUTE, DAY = 60, 24 * 60 * 60
MESSAGE_FIELDS = {"role", "content", "name", "tool_calls", "tool_call_id", "reasoning"}


@dataclass
class Refusal(Exception):
    status: int
    code: str | None
    message: str
    retry_after: int | None = None

    def body(self):
        kind = "tokens" if self.code == "rate_limit_exceeded" else "invalid_request_error"
        return {"message": self.message, "type": kind, "code": self.code}


MALFORMED = Refusal(400, "tool_use_failed", "Failed to parse tool call arguments as JSON")
UNAVAILABLE = Refusal(503, None, "Service Unavailable")
DROP = "drop the connection"
BAD_JSON = "answer with a tool call whose arguments are cut short"
LOGIN_PAGE = "answer with a web page"
HANG = "say nothing until the stand-in stops"


@dataclass(frozen=True)
class Break:
    """Start a stream, send so many chunks, then end it with this event, or with a drop."""

    after: int
    event: dict | None = None


@dataclass
class Limit:
    """An allowance that refills evenly, as the waits in Groq's messages imply."""

    name: str
    size: int
    period: int
    used: float = 0

    def cost(self, tokens):
        return tokens if self.name.startswith("tokens") else 1


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.lock = threading.Lock()
        self.model = PracticeModel()
        self.now = 0
        self.limits = {
            "TPD": Limit("tokens per day", 200_000, DAY),
            "RPD": Limit("requests per day", 1_000, DAY),
            "TPM": Limit("tokens per minute", 8_000, MINUTE),
            "RPM": Limit("requests per minute", 30, MINUTE),
        }
        self.context = 131_072
        self.output_limit = None  # Some models have a limit on output tokens a minute.
        self.reasoning_tokens = 0  # What the model spends before it writes anything.
        self.stopping = threading.Event()
        self.faults = []  # What befalls the next requests, one each.
        self.requests = []  # Every request's body, answered or not.
        self.usage = []  # For each answered one.

    @property
    def tokens(self):
        return sum(usage["total_tokens"] for usage in self.usage)

    def sleep(self, seconds):
        with self.lock:
            self.now += seconds
            for limit in self.limits.values():
                limit.used = max(0, limit.used - seconds * limit.size / limit.period)

    def answer(self, request):
        """The assistant's message, why it ended, and the usage. Or a Refusal."""
        _validate(request)
        tools, cap = request.get("tools", []), request.get("max_completion_tokens")
        sent = request_size(request)
        if sent > self.context:
            raise Refusal(400, None, "Please reduce the length of the messages or completion.")
        self._admit_output(cap or 2_048)
        self._admit(sent + (cap or 0))
        if cap and self.reasoning_tokens >= cap:
            message, ending, written = {"role": "assistant", "content": ""}, "length", cap
        else:
            message = next_message(self.model, request, f"fc_{len(self.requests)}")
            ending = "tool_calls" if "tool_calls" in message else "stop"
            written = self.reasoning_tokens + _size(message)
        if not request.get("disable_tool_validation"):
            _validate_calls(message, tools)
        for limit in self.limits.values():
            limit.used += limit.cost(sent + written)
        usage = {"prompt_tokens": sent, "completion_tokens": written}
        self.usage.append(usage | {"total_tokens": sent + written})
        return message | {"reasoning": f"Thought {len(self.usage)}."}, ending, self.usage[-1]

    def _admit_output(self, cap):
        if self.output_limit and cap > self.output_limit:
            figures = f"(OTPM): Limit {self.output_limit}, Requested {cap}"
            text = f"Request too large for model `{MODEL}` on output tokens per minute {figures}."
            raise Refusal(429, "rate_limit_exceeded", text)

    def _admit(self, tokens):
        account = f"for model `{MODEL}` in organization `org_1` service tier `on_demand` on"
        if tokens > (most := self.limits["TPM"].size):
            figures = f"tokens per minute (TPM): Limit {most}, Requested {tokens}"
            advice = "please reduce your message size and try again."
            text = f"Request too large {account} {figures}, {advice}"
            raise Refusal(413, "rate_limit_exceeded", text)
        for short, limit in self.limits.items():
            if (over := limit.used + limit.cost(tokens) - limit.size) > 0:
                wait = over * limit.period / limit.size
                span = f"{wait // 60:.0f}m{wait % 60:.3f}s" if wait >= 60 else f"{wait:.2f}s"
                text = (
                    f"Rate limit reached {account} {limit.name} ({short}): Limit {limit.size}, "
                    f"Used {limit.used:.0f}, Requested {limit.cost(tokens)}. "
                    f"Please try again in {span}."
                )
                raise Refusal(429, "rate_limit_exceeded", text, math.ceil(wait))


def next_message(model, request, call_id):
    """An offline model's turn as a chat API writes it, with one tool call at most."""
    turn = model.next_turn(convert_to_messages(request["messages"]), request.get("tools", []))
    message = {"role": "assistant", "content": turn.text or None}
    for call in turn.tool_calls[:1]:
        function = {"name": call["name"], "arguments": json.dumps(call["args"])}
        message["tool_calls"] = [{"id": call_id, "type": "function", "function": function}]
    return message


def request_size(request):
    tools = json.dumps(request["tools"]) if request.get("tools") else ""
    return estimate(tools) + sum(map(_size, request["messages"]))


def _size(message):
    """Estimated tokens, with four for the message's framing."""
    calls = "".join(json.dumps(call["function"]) for call in message.get("tool_calls", []))
    content = message.get("content") or ""
    text = content if isinstance(content, str) else "".join(block["text"] for block in content)
    return 4 + estimate(text + calls)


def _validate(request):
    if (model := request["model"]) == RETIRED:
        text = f"The model `{model}` has been decommissioned and is no longer supported."
        raise Refusal(400, "model_decommissioned", text)
    if model != MODEL:
        text = f"The model `{model}` does not exist or you do not have access to it."
        raise Refusal(404, "model_not_found", text)
    for number, message in enumerate(request["messages"]):
        if unknown := set(message) - MESSAGE_FIELDS:
            raise Refusal(400, None, f"'messages.{number}' : '{unknown.pop()}' is unsupported")


def _validate_calls(message, tools):
    for call in message.get("tool_calls", []):
        if (name := call["function"]["name"]) not in [tool["function"]["name"] for tool in tools]:
            problem = f"attempted to call tool '{name}' which was not in request.tools"
            raise Refusal(400, "tool_use_failed", f"Tool call validation failed: {problem}")


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path == "/clock":  # How a notebook's kernel sleeps.
            self.server.sleep(request)
            return self._send(200, "{}")
        try:
            with self.server.lock:
                self._complete(request)
        except Refusal as refusal:
            body = json.dumps({"error": refusal.body()})
            self._send(refusal.status, body, retry_after=refusal.retry_after)

    def _complete(self, request):
        self.server.requests.append(request)
        if self.path != "/openai/v1/chat/completions":
            raise Refusal(404, "unknown_url", f"Unknown request URL: POST {self.path}")
        if self.headers["authorization"] != f"Bearer {KEY}":
            raise Refusal(401, "invalid_api_key", "Invalid API Key")
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, Refusal):
            raise Refusal(**vars(fault))
        if fault == HANG:
            self.server.stopping.wait()
        elif fault == LOGIN_PAGE:
            self._send(200, "<html>Sign in to the Wi-Fi</html>", "text/html")
        elif fault != DROP:
            self._reply(request, fault, *self.server.answer(request))

    def _reply(self, request, fault, message, ending, usage):
        if fault == BAD_JSON:
            message["tool_calls"][0]["function"]["arguments"] = '{"amou'
        head = {"id": "chatcmpl-1", "created": self.server.now, "model": MODEL}
        end = {"index": 0, "finish_reason": ending}
        if not request.get("stream"):
            body = {"object": "chat.completion", "choices": [end | {"message": message}]}
            return self._send(200, json.dumps(head | body | {"usage": usage}))
        deltas = [{"role": "assistant", "content": ""}, {"reasoning": message["reasoning"]}]
        deltas += [{"content": line} for line in (message["content"] or "").splitlines(True)]
        deltas += [{"tool_calls": [call | {"index": 0}]} for call in message.get("tool_calls", [])]
        chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        chunks.append({"choices": [end | {"delta": {}}], "x_groq": {"usage": usage}})
        if fault:
            chunks[fault.after :] = [fault.event] if fault.event else []
        head["object"] = "chat.completion.chunk"
        events = [json.dumps(head | chunk) for chunk in chunks] + ["[DONE]"] * (not fault)
        body = "".join(f"data: {event}\n\n" for event in events)
        self._send(200, body, "text/event-stream", missing=bool(fault and not fault.event))

    def _send(self, status, body, kind="application/json", retry_after=None, missing=0):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(body.encode()) + missing))
        if retry_after is not None:
            self.send_header("retry-after", str(retry_after))
        self.end_headers()
        self.wfile.write(body.encode())


@contextmanager
def stand_in(kind=StandIn):
    with kind() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()
