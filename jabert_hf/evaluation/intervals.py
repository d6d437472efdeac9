"""95% intervals, by resampling groups: the words of one line are not independent."""

from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 1000


class Estimate(TypedDict):
    value: float
    low: float
    high: float


def estimate(values: ArrayLike, groups: ArrayLike) -> Estimate:
    """The mean of the values. For a paired difference, give the difference for each item."""
    _, group = np.unique(groups, return_inverse=True)
    sums, sizes = np.bincount(group, np.asarray(values, float)), np.bincount(group)
    drawn = np.random.default_rng(0).integers(len(sizes), size=(RESAMPLES, len(sizes)))
    low, high = np.quantile(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [0.025, 0.975])
    return {"value": float(sums.sum() / sizes.sum()), "low": float(low), "high": float(high)}
