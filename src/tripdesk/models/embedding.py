"""A small sentence-embedding model: it turns a text into a vector that stands for its meaning.

The model is all-MiniLM-L6-v2, a six-layer BERT. It runs here on NumPy, because onnxruntime has no
wheels for some machines that the course supports. The weights are not quantised, so scores differ
between processors only by rounding.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer, Truncation

Array = NDArray[np.float32]

_WORDS = "embeddings.word_embeddings.weight"
LAYERS, HEADS = 6, 12
MAX_TOKENS = 256
"""The model was made for texts up to this length. The rest of a longer one is not read."""


def similarities(text: str, others: Sequence[str]) -> list[float]:
    """The cosine between `text` and each of `others`: near 0 if unrelated, 1 if the same."""
    return [round(float(embed(text) @ embed(other)), 4) for other in others]


@lru_cache(maxsize=50_000)
def embed(text: str) -> Array:
    """A vector of length 1. The first call downloads the model, if it is not on this machine."""
    model = _model()
    # The matrices are small. More threads only wait for each other, very long on a busy machine.
    with model.threads.limit(limits=1):
        return model.embed(text)


class _Bert:
    def __init__(self) -> None:
        from tripdesk.models.embedding_files import model_files  # Slow, so not before it is needed.

        files = model_files()
        self.threads = ThreadpoolController()
        self.file = safe_open(files["model.safetensors"], framework="numpy")
        # The table of words is half of the file, and a text needs only a few of its rows.
        self.words = self.file.get_slice(_WORDS)
        names = set(self.file.keys()) - {_WORDS}
        self.weights = {name: _tensor(files["model.safetensors"], name) for name in names}
        tokenizer = Tokenizer.from_file(str(files["tokenizer.json"]))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MAX_TOKENS)
        self.tokenizer = tokenizer.compile()

    def embed(self, text: str) -> Array:
        ids = list(self.tokenizer.encode(text.encode(errors="replace").decode()).ids)
        x = (
            np.concatenate([self.words[id : id + 1] for id in ids])
            + self.weights["embeddings.position_embeddings.weight"][: len(ids)]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        x = self._normalise(x, "embeddings")
        for number in range(LAYERS):
            layer = f"encoder.layer.{number}"
            attended = self._dense(self._attend(x, layer), f"{layer}.attention.output.dense")
            x = self._normalise(x + attended, f"{layer}.attention.output")
            wide = _gelu(self._dense(x, f"{layer}.intermediate.dense"))
            x = self._normalise(x + self._dense(wide, f"{layer}.output.dense"), f"{layer}.output")
        mean: Array = x.mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _attend(self, x: Array, layer: str) -> Array:
        query, key, value = (
            np.stack(np.split(self._dense(x, f"{layer}.attention.self.{name}"), HEADS, axis=1))
            for name in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Array = shares / shares.sum(axis=-1, keepdims=True) @ value
        return np.concatenate(mixed, axis=1)

    def _dense(self, x: Array, name: str) -> Array:
        out: Array = x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]
        return out

    def _normalise(self, x: Array, name: str) -> Array:
        x = (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-12)
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        out: Array = x * scale + shift
        return out


def _tensor(path: Path, name: str) -> Array:
    """The file is closed each time, so that its mapped pages do not stay beside the copies."""
    with safe_open(path, framework="numpy") as file:
        tensor: Array = file.get_tensor(name)
        return tensor


def _gelu(x: Array) -> Array:
    """The usual approximation with tanh, since NumPy has no `erf`."""
    out: Array = 0.5 * x * (1 + np.tanh(0.7978845608 * (x + 0.044715 * x * x * x)))
    return out


@cache
def _model() -> _Bert:
    return _Bert()
