# SPDX-License-Identifier: GPL-3.0-or-later
"""Welch's t against SciPy, and the thinning of the plot."""

import numpy as np
import pytest
from scipy import stats

from aeadbench.tools.leakage.plot import extremes
from aeadbench.tools.leakage.welch import confirmed, welch_t


def sums(traces):
    traces = np.asarray(traces, np.int64)
    return np.stack([traces.sum(axis=0), (traces**2).sum(axis=0)])


@pytest.mark.parametrize("offset", [0, -300, 10_000_000])
def test_t_is_scipys_even_on_a_large_mean(offset):
    random = np.random.default_rng(1)
    first, second = random.integers(0, 4, (999, 50)), random.integers(-3, 9, (999, 50))
    expected = stats.ttest_ind(first, second, equal_var=False).statistic
    found = welch_t(sums(first + offset), sums(second + offset), 999)
    np.testing.assert_allclose(found, expected, rtol=1e-11)


def test_different_constants_leak_and_equal_ones_do_not():
    t = welch_t(sums([[7, 7, 0, 7]] * 30), sums([[7, 8, 0, 6]] * 30), 30)
    assert t.tolist() == [0, -np.inf, 0, np.inf]


def test_a_point_is_only_as_strong_as_its_weaker_set():
    assert confirmed(np.array([[9.0, -6.0, 1.0], [2.0, -5.0, np.inf]])).tolist() == [2, 5, 1]


def test_thinning_keeps_every_lone_peak():
    values = np.random.default_rng(2).normal(size=100_003)
    peaks = {0: 9, 1: -9, 50_000: 7, 100_002: -8}
    values[[*peaks]] = [*peaks.values()]
    kept = extremes(values, 800)
    assert len(kept) <= 1600
    assert set(peaks) <= set(kept.tolist())
