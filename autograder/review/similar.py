"""Pairs of submissions that share unusual code, by copydetect's fingerprints, which ignore names and comments."""

import io
from collections.abc import Iterable
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np
from copydetect import CodeFingerprint, compare_files
from copydetect.utils import filter_code, hashed_kgrams
from numpy.typing import NDArray
from scipy.sparse import csr_array, triu

from autograder.collect.work import Work

# A fingerprint is a run of this many characters, once each name has become one letter.
RUN = 25
FEWEST_SHARED = 50
LEAST_SHARE = 0.5
MOST_PAIRS = 100
MOST_CHARACTERS = 100_000

Fingerprints = NDArray[np.int64]


class Pair(NamedTuple):
    ids: tuple[str, str]
    # Of the unusual code of the one who has less of it.
    share: float
    # Each one's code in pieces: every second piece is shared.
    pieces: list[list[str]]


def similar_pairs(works: Iterable[tuple[str, Work]], template: list[str]) -> list[Pair]:
    """The most similar first."""
    codes = {identifier: code for identifier, work in works if (code := _own_code(work, template))}
    if len(codes) < 2:
        return []
    given = _fingerprints("\n\n".join(template))
    own = [np.setdiff1d(_fingerprints(code), given) for code in codes.values()]
    known, columns, holders = np.unique(np.concatenate(own), return_inverse=True, return_counts=True)
    rows = np.repeat(np.arange(len(own)), [len(each) for each in own])
    # What many wrote is how the lecture put it. Leaving it out also keeps the product below sparse.
    unusual = holders <= max(5, len(own) // 10)
    kept = unusual[columns]
    held = csr_array((np.ones(kept.sum(), np.int32), (rows[kept], columns[kept])), shape=(len(own), len(known)))
    shared, sizes = triu(held @ held.T, k=1, format="coo"), held.sum(axis=1)
    shares = shared.data / np.minimum(sizes[shared.row], sizes[shared.col])
    close = np.flatnonzero((shares >= LEAST_SHARE) & (shared.data >= FEWEST_SHARED))
    identifiers, pairs = list(codes), []
    for index in sorted(close, key=lambda index: (-shares[index], -shared.data[index]))[:MOST_PAIRS]:
        one, other = shared.row[index], shared.col[index]
        both = np.intersect1d(own[one], own[other])
        ids = identifiers[one], identifiers[other]
        pieces = _pieces([codes[each] for each in ids], both[unusual[np.searchsorted(known, both)]])
        pairs.append(Pair(ids, float(shares[index]), pieces))
    return pairs


def _own_code(work: Work, template: list[str]) -> str:
    cells = [cell.source for cell in work.cells if cell.kind == "code" and cell.source not in template]
    # Line ends as the tokeniser leaves them, or its positions would be off.
    return "\n".join("\n\n".join([*cells, *work.modules.values()])[:MOST_CHARACTERS].strip().splitlines())


def _fingerprints(code: str) -> Fingerprints:
    return np.asarray(hashed_kgrams(filter_code(code, "", "python")[0], RUN), np.int64)


def _pieces(codes: list[str], shared: Fingerprints) -> list[list[str]]:
    files = [CodeFingerprint("", RUN, 1, language="python", fp=io.StringIO(code)) for code in codes]
    for file in files:
        file.hashes = set(shared)
    return [_cut(code, slices.T) for code, slices in zip(codes, compare_files(*files)[2], strict=True)]


def _cut(code: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    """Between whole lines, since a name that is cut in two could not be hidden."""
    lines = [(code.rfind("\n", 0, start) + 1, f"{code}\n".find("\n", end - 1)) for start, end in spans]
    return [code[start:end] for start, end in pairwise([0, *accumulate(chain(*lines), max), len(code)])]
