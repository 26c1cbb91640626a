"""Groups messages that are about the same thing."""

import logging
import threading
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from afp_engine.encoders.networks import Matrix, embedding_network

logger = logging.getLogger(__name__)

# The mean cosine distance up to which two groups are one topic.
SAME_TOPIC = 0.65
PATIENCE_SECONDS = 0.05
MAX_REMEMBERED = 2_000


class Topics:
    """Texts are embedded on the side and remembered, so that asking never takes long."""

    def __init__(self) -> None:
        self._vectors: dict[tuple[str, str], Matrix] = {}
        self._busy = threading.Lock()

    def group(self, texts: Sequence[str], model: str) -> list[list[str]] | None:
        """The largest group first, and in each the most typical text. None: ask again shortly."""
        counts = Counter(texts)
        is_missing = any((model, text) not in self._vectors for text in counts)
        if is_missing and self._busy.acquire(blocking=False):
            worker = threading.Thread(target=self._embed, args=(list(counts), model), daemon=True)
            worker.start()
            worker.join(PATIENCE_SECONDS)
        known = self._vectors
        # On a busy helpdesk a few are always new, and until the next look each stands alone.
        ready = [text for text in counts if (model, text) in known]
        if len(ready) * 2 < len(counts):
            return None
        groups = _cluster(ready, np.array([known[model, text] for text in ready]))
        groups += [[text] for text in counts if (model, text) not in known]
        return sorted(groups, key=lambda group: -sum(counts[text] for text in group))

    def _embed(self, texts: list[str], model: str) -> None:
        try:
            known = self._vectors if len(self._vectors) < MAX_REMEMBERED else {}
            keys = [(model, text) for text in texts if (model, text) not in known]
            vectors = embedding_network(model)([text for _, text in keys])
            self._vectors = known | dict(zip(keys, vectors, strict=True))
        except Exception:
            logger.exception("Messages could not be grouped")
        finally:
            self._busy.release()


def _cluster(texts: list[str], vectors: Matrix) -> list[list[str]]:
    if len(texts) < 2:
        return [[text] for text in texts]
    distances = squareform(np.clip(1 - vectors @ vectors.T, 0, None), checks=False)
    labels = fcluster(linkage(distances, "average"), SAME_TOPIC, "distance")
    # A text's similarity to the sum of its group's vectors tells how typical of that group it is.
    sums = (np.arange(labels.max() + 1)[:, None] == labels) @ vectors
    closeness = np.vecdot(vectors, sums[labels])
    groups = defaultdict[int, list[str]](list)
    for row in np.lexsort((-closeness, labels)).tolist():
        groups[labels[row]].append(texts[row])
    return list(groups.values())
