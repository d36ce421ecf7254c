"""The equations against values worked by hand."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

from flexdoc_cli.clustering import equations
from flexdoc_cli.clustering.merging import distinct_clusters

DISTANCES = np.array([[0.1, 0.4], [0.9, 0.1]])


def test_eq_2_turns_rounding_into_zero():
    found = equations.dissimilarities(np.array([[0.25, 1 - 2e-16, 1 + 2e-16, -1.0]]))
    assert_array_equal(found, [[0.75, 0, 0, 2]])


@pytest.mark.parametrize(
    ("fuzzifier", "expected"),
    [
        (2, [[4 / 5, 1 / 5], [1 / 10, 9 / 10]]),
        (3, [[2 / 3, 1 / 3], [1 / 4, 3 / 4]]),
        (1.5, [[16 / 17, 1 / 17], [1 / 82, 81 / 82]]),
    ],
)
def test_eq_6(fuzzifier, expected):
    assert_allclose(equations.fuzzy_memberships(DISTANCES, fuzzifier), expected)


def test_eq_6_shares_a_document_between_the_prototypes_it_lies_on():
    found = equations.fuzzy_memberships(np.array([[0, 0.5, 1], [0, 0, 1.0]]), 2.5)
    assert_array_equal(found, [[1, 0, 0], [0.5, 0.5, 0]])


def test_eq_7_and_9():
    degrees = np.array([[0.8, 0.2], [0.1, 0.9]])
    assert equations.fuzzy_objective(DISTANCES, degrees, 2) == pytest.approx(0.073 + 0.097)
    assert_allclose(equations.cluster_gammas(DISTANCES, degrees, 2), [0.073 / 0.65, 0.097 / 0.85])


def test_eq_8_and_10():
    gamma = np.array([0.1, 0.1])
    degrees = equations.typicalities(DISTANCES, gamma, 3)
    assert_allclose(degrees, [[1 / 2, 1 / 3], [1 / 4, 1 / 2]])
    penalty = 0.1 * (1 / 8 + 8 / 27 + 27 / 64 + 1 / 8)
    assert equations.possibilistic_penalty(degrees, gamma, 3) == pytest.approx(penalty)


@given(
    arrays(np.float64, (4, 3), elements=st.floats(0, 2)),
    st.sampled_from([1.0001, 1.02, 2.5, 50]),
    st.sampled_from([np.float32, np.float64]),
)
def test_degrees_are_always_in_range(distances, fuzzifier, dtype):
    distances = distances.astype(dtype)
    memberships = equations.fuzzy_memberships(distances, fuzzifier)
    assert_allclose(memberships.sum(axis=1), 1, rtol=1e-6)
    assert_array_equal(memberships[range(4), distances.argmin(axis=1)], memberships.max(axis=1))
    gamma = equations.cluster_gammas(distances, memberships, fuzzifier)
    typicalities = equations.typicalities(distances, gamma, fuzzifier)
    assert ((typicalities >= 0) & (typicalities <= 1)).all()


@pytest.mark.parametrize(
    ("angles", "expected"), [([0, 0.05, 1], 3), ([0, 0.04, 1], 2), ([0, 0.08, 0.04], 1)]
)
def test_prototypes_merge_from_a_cosine_of_0_999(angles, expected):
    prototypes = np.column_stack([np.cos(angles), np.sin(angles)]) * [[1], [5], [0.1]]
    assert distinct_clusters(prototypes) == expected


def test_equations_and_descriptors_load_without_heavy_libraries():
    code = (
        "import sys, flexdoc_cli.clustering.equations, flexdoc_cli.features.descriptors;"
        "sys.exit(bool({'sklearn', 'numba', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
