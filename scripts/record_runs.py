"""Record the runs in data/runs/ on the small model.

    python scripts/record_runs.py                          every design
    python scripts/record_runs.py "plans/memory, lean"     only these

Each reply is kept beside the model, with the request that it answered. So an interrupted recording
goes on where it stopped, and only a request that has changed is sent again. Delete that folder,
`replies`, to record everything afresh.
"""

import hashlib
import json
import sys
from typing import Any

import httpx
import small_model
from langchain_core.language_models import LangSmithParams
from langchain_openai import ChatOpenAI

from tripdesk.files import put
from tripdesk.inspection.evaluation.recorded import path_of
from tripdesk.inspection.evaluation.running import run_task
from tripdesk.inspection.silence import quietly
from tripdesk.inspection.xray.saved_runs import save_runs
from tripdesk.lessons.evaluation.designs import TASK_SETS, designs, tasks

MAX_CALLS = 8
MAX_REPLY_TOKENS = 400
LABELS = {
    "model": small_model.MODEL,
    "quantisation": small_model.QUANTISATION,
    "runtime": f"llama.cpp {small_model.COMMIT}",
}


class KeptReplies(httpx.HTTPTransport):
    def handle_request(self, request: httpx.Request) -> httpx.Response:
        body = json.loads(request.content)
        digest = hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()
        path = small_model.REPLIES / f"{digest}.json"
        if not path.exists():
            response = super().handle_request(request)
            if response.status_code != httpx.codes.OK:
                return response
            exchange = {"request": body, "response": json.loads(response.read())}
            put(path, json.dumps(exchange).encode())
        return httpx.Response(httpx.codes.OK, json=json.loads(path.read_bytes())["response"])


class LlamaServer(ChatOpenAI):
    """The client is OpenAI's, and a run must not say that the model was."""

    def _get_ls_params(self, stop: list[str] | None = None, **options: Any) -> LangSmithParams:
        return super()._get_ls_params(stop, **options) | {"ls_provider": "llama.cpp"}


def client(server: small_model.Server, **options: Any) -> ChatOpenAI:
    return LlamaServer(
        model=small_model.NAME,
        base_url=server.url,
        api_key="none",
        temperature=0,
        max_tokens=MAX_REPLY_TOKENS,
        max_retries=0,
        timeout=900,
        **options,
    )


def main() -> None:
    every = [f"{task_set}/{name}" for task_set in TASK_SETS for name in designs(task_set)]
    if not set(wanted := sys.argv[1:] or every) <= set(every):
        sys.exit("\n  ".join(["Name some of these, or none for all:", *every]))
    small_model.get()
    with small_model.serving() as server, quietly():
        model = client(server, http_client=httpx.Client(transport=KeptReplies()))
        for task_set, name in (each.split("/") for each in wanted):
            design, runs = designs(task_set)[name].on(model), []
            for task in tasks(task_set):
                runs.append(run_task(design, task, {}, MAX_CALLS))
                runs[-1].labels = LABELS
                print(f"{task_set}/{name}: {len(runs)} of {len(tasks(task_set))}", flush=True)
            save_runs(runs, path_of(task_set, name))


if __name__ == "__main__":
    main()
