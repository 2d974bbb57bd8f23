"""Common random numbers: every strategy gets the same seed on the same deal."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator


def episode_seeds(seed: int, deals: Iterable[object]) -> Iterator[int]:
    """A seed for each deal, whatever else is in the run. A repeated deal gets another."""
    earlier: Counter[object] = Counter()
    for deal in deals:
        digest = hashlib.sha256(f"{seed} {deal} {earlier[deal]}".encode()).digest()
        earlier[deal] += 1
        yield int.from_bytes(digest[:7], "big")
