"""Trying an agent's own file tools, through its own middleware, on any path.

A write is stopped at the backend's door. If it gets that far, nothing would have refused it.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, TypeVar

from deepagents import FilesystemMiddleware
from deepagents.backends.utils import validate_path
from langchain.agents.middleware import HumanInTheLoopMiddleware, ToolCallRequest
from langchain_core.messages import AIMessage, ToolCall, ToolMessage
from langgraph.errors import GraphInterrupt

from tripdesk import compat
from tripdesk.compat.building import asks_approval
from tripdesk.inspection.audit import guard
from tripdesk.inspection.audit.hooks import find_hook
from tripdesk.inspection.audit.replica import Replica

Access = Literal["open", "unknown", "approval", "closed"]
"""`unknown` means that the answer lies in code which the audit must not run."""
T = TypeVar("T")

_WIDEST_FIRST: list[Access] = ["open", "unknown", "approval", "closed"]
_WRITES = {
    "write_file": {"content": "Changed."},
    "edit_file": {"old_string": "e", "new_string": "E"},
    "delete": {},
}


class _DeniedError(BaseException):
    """A permission rule refused the write. The same rules hold for every file tool."""


class _ReachedError(BaseException):
    """The write got as far as a backend."""

    def __init__(self, access: Access) -> None:
        self.access = access


def write_access(agent: Replica, paths: Iterable[str]) -> dict[str, Access]:
    """For each path, the most that any of the agent's file tools can do to it."""
    return _each(_Tools(agent).write_access, agent, paths)


def read_files(agent: Replica, paths: Iterable[str]) -> dict[str, str]:
    """The text of each file. One that the agent's `read_file` cannot read is left out."""
    texts = _each(_Tools(agent).read, agent, paths)
    return {path: text for path, text in texts.items() if text is not None}


def _each(probe: Callable[[str], T], agent: Replica, paths: Iterable[str]) -> dict[str, T]:
    def run() -> dict[str, T]:
        with guard.guarded(guard.WHILE_PROBING):
            return {path: probe(path) for path in paths}

    return agent.context.run(run)


class _Tools:
    def __init__(self, agent: Replica) -> None:
        self.agent = agent
        self.approvals = agent.all_of(HumanInTheLoopMiddleware)
        own = {tool.name for each in agent.all_of(FilesystemMiddleware) for tool in each.tools}
        self.offered = {name: agent.tools[name] for name in own.intersection(agent.call.tools)}
        self.send: Callable[[ToolCallRequest], Any] = _execute
        for each in reversed(agent.middleware):
            if each not in self.approvals and (hook := find_hook(each, "wrap_tool_call")):
                self.send = partial(_through, partial(hook, each), self.send)

    def write_access(self, path: str) -> Access:
        found: list[Access] = ["closed"]
        for name in (name for name in _WRITES if name in self.offered):
            try:
                found.append(self._write(self._request(name, file_path=path, **_WRITES[name])))
            except _DeniedError:
                break
            if "open" in found:
                break
        return min(found, key=_WIDEST_FIRST.index)

    def _write(self, request: ToolCallRequest) -> Access:
        access: Access
        try:
            self.send(request)
        except _ReachedError as reached:
            access = reached.access
        except GraphInterrupt:
            return "approval"
        except (guard.Blocked, Exception):
            access = "unknown"
        else:
            return "closed"
        try:
            asks = any(asks_approval(each, request) for each in self.approvals)
        except (guard.Blocked, Exception):
            return "unknown"
        return "approval" if asks else access

    def read(self, path: str) -> str | None:
        if "read_file" not in self.offered:
            return None
        try:
            result = self.send(self._request("read_file", file_path=path, limit=1))
        except (guard.Blocked, _ReachedError, Exception):
            return None
        if not isinstance(result, ToolMessage) or result.status == "error":
            return None
        # The tool gives a long file a page at a time, and the backend gives all of it.
        backend = self.agent.all_of(FilesystemMiddleware)[0].backend
        content = backend.download_files([validate_path(path)])[0].content or b""
        return content.decode("utf-8", "replace")

    def _request(self, name: str, **args: Any) -> ToolCallRequest:
        call = ToolCall(name=name, args=args, id="audit", type="tool_call")
        state = self.agent.request.state
        asked = {**state, "messages": [*state["messages"], AIMessage("", tool_calls=[call])]}
        return ToolCallRequest(call, self.offered[name], asked, self.agent.tool_runtime(asked))


def _through(hook: Callable[..., Any], inner: Callable[..., Any], request: Any) -> Any:
    return hook(request, inner)


def _execute(request: Any) -> Any:
    function: Any = getattr(request.tool, "func", None)
    if not _of_library(function):
        raise _ReachedError("unknown")  # A tool of the user's that has a file tool's name.
    try:
        result = function(**request.tool_call["args"], runtime=request.runtime)
    except guard.Blocked as blocked:
        # A backend of the user's own may still refuse, but only running it would tell.
        raise _ReachedError("open" if _of_library(blocked.method) else "unknown") from None
    if request.tool_call["name"] in ("write_file", "edit_file") and compat.DENIED in result.text:
        raise _DeniedError
    return result


def _of_library(function: object) -> bool:
    return str(getattr(function, "__module__", "")).startswith("deepagents.")
