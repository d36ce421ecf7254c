import numpy as np
import pytest
from scipy import sparse, stats
from sklearn.metrics import mutual_info_score

from flexdoc_cli.features.baselines import BASELINES

ORACLES = {
    "chi2": lambda has, y: stats.chi2_contingency(stats.contingency.crosstab(has, y).count)[0],
    "information-gain": mutual_info_score,
    "document-frequency": lambda has, y: has.sum(),
}


@pytest.mark.parametrize("name", ORACLES)
def test_terms_are_in_the_oracles_order(name):
    generator = np.random.default_rng(0)
    y = generator.choice(3, 150, p=[0.6, 0.3, 0.1])
    X = generator.poisson(generator.random((3, 40))[y])
    X[:, 0], X[:, 1] = 0, 2
    order = BASELINES[name](sparse.csr_matrix(X), y, 0)
    assert sorted(order) == list(range(40))
    assert np.all(np.diff([ORACLES[name](X[:, column] > 0, y) for column in order]) < 1e-9)


@pytest.mark.parametrize("name", ORACLES)
def test_ties_keep_the_columns_order(name):
    assert BASELINES[name](np.eye(30), np.arange(30) % 3, 0).tolist() == list(range(30))


def test_random_terms_follow_the_seed_and_put_unseen_terms_last():
    X = np.hstack([np.zeros((2, 5)), np.ones((2, 20))])
    first, again, other = (BASELINES["random"](X, [0, 1], seed).tolist() for seed in (0, 0, 1))
    assert first == again != other
    assert sorted(first[:20]) == list(range(5, 25))
