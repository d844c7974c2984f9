"""What an English sentence means, as a vector: all-MiniLM-L6-v2. Hints and recall use it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from hintsite.language.model.base import MAX_CHARACTERS, MAX_TOKENS, Floats, mean_direction, session


class Encoding(NamedTuple):
    """What a text means, and what each piece of it means in its place."""

    meaning: Floats  # Of the whole, as a unit vector.
    vectors: Floats
    spans: list[tuple[int, int]]

    def meaning_without(self, left_out: Sequence[tuple[int, int]]) -> Floats:
        """What the other words say. Each still bears a trace of those left out, in the sense that they have here."""
        kept = [a < b and not any(a < end and b > start for start, end in left_out) for a, b in self.spans]
        return mean_direction(self.vectors[kept]) if any(kept) else self.meaning


class SentenceEncoder:
    def __init__(self, tokenizer: Path, weights: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._session = session(weights)

    def encode(self, text: str) -> Encoding:
        """It is kept nowhere. One text a call, since in a quantised batch each text changes the others."""
        tokens = self._tokenizer.encode(text[:MAX_CHARACTERS].encode(errors="ignore").decode())  # No half surrogates.
        ids = np.array([tokens.ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors = self._session.run(None, inputs)[0][0]
        return Encoding(mean_direction(vectors), vectors, tokens.offsets)

    def knows(self, word: str) -> bool:
        """Whether it is one of some 20,000 common words and names."""
        return self._tokenizer.token_to_id(word) is not None
