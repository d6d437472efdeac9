"""Fit a scorer to choices among options of which several may be right: a conditional logit."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize

from jabert_hf.pointing.lexicon import STEP, Hashes
from jabert_hf.pointing.weighing import Scorer
from jabert_hf.runtime.network import Floats, Ids

#: On the squares of the direct weights, of the hidden layer's, and of the cues'.
DIRECT_PENALTY, HIDDEN_PENALTY, CUE_PENALTY = 0.3, 2.0, 1.5
#: A cue gets a weight if so many rows have it.
CUE_USES = 2
ITERATIONS = 120


class Choices(NamedTuple):
    """Each choice has `sizes` scores: those of its rows, or of one row's outputs."""

    rows: Floats
    cues: Hashes
    sizes: Ids
    weights: Floats
    is_possible: NDArray[np.bool_]
    is_right: NDArray[np.bool_]


def fit_scorer(choices: Sequence[Choices], hidden: int, outputs: int, has_cues: bool) -> Scorer:
    rows, cues, sizes, weights, is_possible, is_right = map(np.concatenate, zip(*choices, strict=True))
    known, present = _incidence(cues if has_cues else cues[:, :0])
    starts, width = np.cumsum(sizes) - sizes, rows.shape[1]
    shapes = [(width, outputs), (width, hidden), (hidden, outputs), (len(known), outputs)]
    counts = [height * width for height, width in shapes]
    penalties = np.repeat([DIRECT_PENALTY, HIDDEN_PENALTY, HIDDEN_PENALTY, CUE_PENALTY], counts)
    # The search is quick only if a step in any direction changes the loss about as much.
    dense, uses = (rows**2).sum(0), np.asarray(present.sum(0)).ravel()
    curvatures = [dense.repeat(outputs), dense.repeat(hidden) / 4, np.full(counts[2], len(rows) / 4)]
    scales = (0.02 * np.concatenate([*curvatures, uses.repeat(outputs)]) + 2 * penalties) ** -0.5

    def parts(values: NDArray[Any]) -> list[Floats]:
        return list(map(np.reshape, np.split(values.astype(np.float32), np.cumsum(counts)[:-1]), shapes))

    def loss(scaled: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        direct, inner, outer, remembered = parts(values := scaled * scales)
        units = np.tanh(rows @ inner)
        scores = np.where(is_possible, (rows @ direct + units @ outer + present @ remembered).ravel(), -np.inf)
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes), dtype=float) + 1e-300
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_right, starts)
        slopes = odds * ((weights / total).repeat(sizes) - is_right * (weights / right).repeat(sizes))
        slopes = np.where(abs(slopes) > 1e-12, slopes, 0).astype(np.float32).reshape(-1, outputs)
        gradients = rows.T @ slopes, rows.T @ (slopes @ outer.T * (1 - units**2)), units.T @ slopes, present.T @ slopes
        gradient = np.concatenate([each.ravel() for each in gradients]) + 2 * penalties * values
        return weights @ np.log(total / right) + penalties @ values**2, gradient * scales

    start = np.random.default_rng(0).normal(0, np.repeat([0, 0.1, 0.1, 0], counts)) / scales
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}).x
    direct, inner, outer, remembered = parts(found * scales)
    steps = np.rint(remembered / STEP).astype(np.int8)
    return Scorer(direct, inner, outer, known[steps.any(1)], steps[steps.any(1)])


def _incidence(cues: Hashes) -> tuple[Hashes, Any]:
    """The cues that recur, and a sparse matrix of the rows that have each."""
    known, which, uses = np.unique(cues.ravel(), return_inverse=True, return_counts=True)
    places = np.arange(len(cues)).repeat(cues.shape[1]), which
    present = sparse.csr_matrix((np.ones(cues.size, np.float32), places), (len(cues), len(known)))
    return known[uses >= CUE_USES], present[:, uses >= CUE_USES]
