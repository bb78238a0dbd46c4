"""Token estimates. The real vocabulary is a download, so the course counts characters."""

CHARACTERS_PER_TOKEN = 4.8
"""Fitted to deepagents requests under the gpt-oss tokenizer."""


def estimate(text: str) -> int:
    return max(1, round(len(text) / CHARACTERS_PER_TOKEN)) if text else 0
