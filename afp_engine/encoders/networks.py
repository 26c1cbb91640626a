"""The pretrained networks, run by ONNX Runtime from the user's cache."""

import copy
import json
import logging
import os
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import cached
from numpy.typing import NDArray

from afp_engine import progress
from afp_engine.cache import digest, package_digest
from afp_engine.encoders.pretrained import MAX_TOKENS, RELEVANCE_MODEL, TAGGER_BASE, Kind, converted
from afp_engine.errors import SetupError

type Matrix = NDArray[np.float32]

logger = logging.getLogger(__name__)

BATCH_TOKENS = 256
# Starting another run costs about as much as this many tokens.
PADDING_TOKENS = 8
BATCHES_A_ROUND = 32
MAX_WORKERS = 7
MANY_TICKETS = 2_000


class Network:
    """Embeddings: texts → (n, d) unit vectors. Entailment: pairs → (n, 3) probabilities.
    Relevance: (question, passage) pairs → (n, 1) logits. The tagger: pairs → `by_token`.

    Any number of threads may call one network at once. The weights and activations are int8, and
    a run's activations share one scale. Each text therefore has a run of its own, so that its
    result does not depend on the texts beside it.

    Parameters
    ----------
    folder
        A conversion, as `pretrained.converted` gives it.

    Attributes
    ----------
    key
        A hash of the model and of the code that runs it, for caching its outputs.
    is_adapted
        Whether the adapter was merged into its weights.
    """

    def __init__(self, folder: Path) -> None:
        import onnxruntime

        facts = json.loads((folder / "network.json").read_text("utf-8"))
        self.key = digest(folder.name, package_digest("afp_engine.encoders"))
        self.is_adapted: bool = facts["is_adapted"]
        self._pad_id, self._batch_tokens = facts["pad_id"], 1
        spare_cores = (os.process_cpu_count() or 1) - 1
        self._workers = ThreadPoolExecutor(min(max(spare_cores, 1), MAX_WORKERS))
        self._tokenizer = _tokenizer(folder / "tokenizer.json")
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # Short texts gain little from threads inside a run, so whole runs go side by side instead.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx",
            options,
            providers=["CPUExecutionProvider"],
            # On a CPU the fused kernel is slower than the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        self._inputs = [given.name for given in self._session.get_inputs()]

    def __call__(self, texts: Sequence[Any], activity: str | None = None) -> Matrix:
        encodings = [self._tokenizer.encode(*([t] if isinstance(t, str) else t)) for t in texts]
        order = np.argsort(list(map(len, encodings)), kind="stable")[::-1]
        batches = list(_batches([encodings[index] for index in order], self._batch_tokens))
        starts = range(0, len(batches), BATCHES_A_ROUND)
        outputs = [
            rows
            for start in (progress.track(starts, activity) if activity else starts)
            for rows in self._run_side_by_side(batches[start : start + BATCHES_A_ROUND])
        ]
        results: Matrix = np.concatenate(outputs)[np.argsort(order)]
        return results

    def batched(self) -> Network:
        """The same network, putting texts of like length into one run, which is quicker for many."""
        twin = copy.copy(self)
        twin.key, twin._batch_tokens = digest(self.key, "batched"), BATCH_TOKENS
        return twin

    def by_token(
        self, pairs: Sequence[tuple[str, str]]
    ) -> list[tuple[list[tuple[int, int] | None], Matrix]]:
        """For each pair: where each token is in the first text, if it is, and a row for each token."""
        encodings = [self._tokenizer.encode(*pair) for pair in pairs]
        outputs = self._run_side_by_side([[encoding] for encoding in encodings])
        return [
            (
                [
                    at if text == 0 else None
                    for at, text in zip(e.offsets, e.sequence_ids, strict=True)
                ],
                rows[0],
            )
            for e, rows in zip(encodings, outputs, strict=True)
        ]

    def meanwhile[T](self, work: Callable[[], T]) -> Callable[[], T]:
        """Offers `work` to a spare core. The result is then waited for, or computed if not begun."""
        offered = self._workers.submit(work)
        return lambda: work() if offered.cancel() else offered.result()

    def spells_out(self, word: str) -> bool:
        """Whether the network has no token of its own for a word."""
        return len(self._tokenizer.encode(word, add_special_tokens=False)) > 1

    def commonest_words(self, count: int) -> list[str]:
        """The whole words among its first tokens, which SentencePiece orders by frequency."""
        tokens = filter(None, map(self._tokenizer.id_to_token, range(count)))
        return [
            token[1:]
            for token in tokens
            if token[0] == "▁" and token[1:].isalpha() and token.islower()
        ]

    def _run_side_by_side(self, batches: list[list[Any]]) -> list[Matrix]:
        """This thread takes whatever no worker has begun, so it never queues behind another's job."""
        offered = {
            at: self._workers.submit(self._run, batches[at]) for at in range(1, len(batches))
        }
        own = {0: self._run(batches[0])}
        own |= {at: self._run(batches[at]) for at in reversed(offered) if offered[at].cancel()}
        return [own[at] if at in own else offered[at].result() for at in range(len(batches))]

    def _run(self, encodings: list[Any]) -> Matrix:
        longest = max(map(len, encodings))
        for encoding in encodings:
            encoding.pad(longest, pad_id=self._pad_id)
        fields = {"ids": "ids", "mask": "attention_mask", "types": "type_ids"}
        feed = {
            name: np.array([getattr(e, fields[name]) for e in encodings], dtype=np.int64)
            for name in self._inputs
        }
        output: Matrix = self._session.run(None, feed)[0]
        return output


def _batches(longest_first: list[Any], tokens: int) -> Iterator[list[Any]]:
    batch: list[Any] = []
    for encoding in longest_first:
        if batch and (
            len(batch[0]) * len(batch) >= tokens or len(batch[0]) - len(encoding) > PADDING_TOKENS
        ):
            yield batch
            batch = []
        batch.append(encoding)
    yield batch


# The tagger and the entailment model have the same vocabulary, which takes 100 MB.
@cached({}, key=digest, condition=threading.Condition())
def _tokenizer(file: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.enable_truncation(MAX_TOKENS)
    tokenizer.no_padding()
    return tokenizer


def embedding_network(name: str) -> Network:
    return _network("embedding", name)


def bulk_embedding_network(name: str, tickets: int) -> Network:
    """For the texts of so many tickets. Many are batched, which moves a cosine by about 0.01."""
    network = embedding_network(name)
    return network.batched() if tickets > MANY_TICKETS else network


def entailment_network(name: str) -> Network:
    return _network("entailment", name)


def tagger_network() -> Network:
    return _network("tagger", TAGGER_BASE)


def relevance_network() -> Network:
    return _network("relevance", RELEVANCE_MODEL)


# With a condition, threads that want the same network wait for one load, and others do not wait.
@cached({}, condition=threading.Condition())
def _network(kind: Kind, name: str) -> Network:
    """A conversion that a full disk or a power cut has damaged is made again."""
    folder = converted(kind, name)
    try:
        return Network(folder)
    # Neither onnxruntime nor tokenizers has a narrower base for its errors.
    except Exception:
        logger.warning("The cached copy of %s is damaged, so it is prepared again.", name)
        shutil.rmtree(folder, ignore_errors=True)
    folder = converted(kind, name)
    try:
        return Network(folder)
    except Exception as error:
        raise SetupError(f"Cannot load the {kind} model '{name}' from {folder}: {error}") from None
