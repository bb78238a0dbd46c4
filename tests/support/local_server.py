"""A stand-in for a learner's own server on loopback: OpenAI's chat API, and Ollama's if asked.

The error texts are those of llama-server and Ollama 0.24.0. An offline model gives the answers.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from groq_server import HANG, LOGIN_PAGE, Refusal, next_message, request_size
from tripdesk.models.practice import PracticeModel

MODEL = "small:1b"


class LocalServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.stopping = threading.Event()
        self.model = PracticeModel()
        self.is_ollama = False
        self.context = 4_096
        self.cuts_silently = False
        self.ending = "stop"
        self.key = None
        self.faults = []  # What befalls the next requests, one each.
        self.requests = []
        self.keys = set()  # Every Authorization header.


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if not self._authorised():
            self._send(401, {"error": {"message": "Invalid API Key"}})
        elif self.path == "/v1/models":
            self._send(200, {"data": [{"id": MODEL}, {"id": "another"}]})
        else:
            self._send(200, "Ollama is running" if self.server.is_ollama else "<html></html>")

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(request)
        native = self.path == "/api/chat"
        fault = self.server.faults.pop(0) if self.server.faults else None
        try:
            if not self._authorised():
                raise Refusal(401, None, "Invalid API Key")
            if request["model"] != MODEL:
                raise Refusal(404, None, f"model '{request['model']}' not found")
            if isinstance(fault, Refusal):
                raise fault
            if fault == HANG:
                self.server.stopping.wait()
            elif fault == LOGIN_PAGE:
                self._send(200, "<html>Sign in to the Wi-Fi</html>", "text/html")
            else:
                (self._ollama if native else self._openai)(request)
        except Refusal as refusal:
            self._send(refusal.status, {"error": refusal.message if native else refusal.body()})

    def _authorised(self):
        self.server.keys.add(given := self.headers["authorization"])
        return not self.server.key or given == f"Bearer {self.server.key}"

    def _openai(self, request):
        sent, context = request_size(request), self.server.context
        if sent > context and not (self.server.cuts_silently or self.server.is_ollama):
            text = f"request ({sent} tokens) exceeds the available context size ({context} tokens)"
            raise Refusal(400, None, text)
        message = next_message(self.server.model, request, f"call_{len(self.server.requests)}")
        read = min(sent, context)
        usage = {"prompt_tokens": read, "completion_tokens": 5, "total_tokens": read + 5}
        end = {"index": 0, "finish_reason": self.server.ending}
        if not request.get("stream"):
            return self._send(200, {"choices": [end | {"message": message}], "usage": usage})
        for call in message.get("tool_calls", []):
            call["index"] = 0
        chunks = [{"choices": [{"index": 0, "delta": message}]}, {"choices": [end | {"delta": {}}]}]
        if request.get("stream_options", {}).get("include_usage"):
            chunks.append({"choices": [], "usage": usage})
        events = [*map(json.dumps, chunks), "[DONE]"]
        self._send(200, "".join(f"data: {event}\n\n" for event in events), "text/event-stream")

    def _ollama(self, request):
        if request.get("think"):
            raise Refusal(400, None, f'"{MODEL}" does not support thinking')
        sent, context = request_size(request), request["options"].get("num_ctx", 4_096)
        if sent > context and request.get("truncate") is False:
            raise Refusal(400, None, "the input length exceeds the context length")
        message = next_message(self.server.model, _with_ids(request), "")
        for call in message.get("tool_calls", []):
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])
        counts = {"prompt_eval_count": min(sent, context), "eval_count": 5}
        end = {"done": True, "done_reason": self.server.ending, **counts}
        self._send(200, {"message": message | {"content": message["content"] or ""}, **end})

    def _send(self, status, body, kind="application/json"):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


def _with_ids(request):
    """Ollama's tool calls have no ids, and an offline model needs them to match the results."""
    messages, id = [], ""
    for number, message in enumerate(request["messages"]):
        message = {"content": ""} | message
        if calls := message.get("tool_calls"):
            id = f"call_{number}"
            message["tool_calls"] = [call | {"id": id, "type": "function"} for call in calls]
        messages.append(message | {"tool_call_id": id} if message["role"] == "tool" else message)
    return request | {"messages": messages}
