from math import log

import numpy as np
import pytest
from scipy import sparse
from sklearn.preprocessing import normalize

from flexdoc_cli.text.weighting import inverse_document_frequency, tfidf, unit_rows

COUNTS = sparse.csr_matrix([[2, 1, 0, 0], [0, 3, 1, 0], [0, 1, 4, 0]])


def test_weights_by_hand():
    assert inverse_document_frequency(COUNTS) == pytest.approx([log(3), 0, log(1.5), 0])
    assert tfidf(COUNTS).data == pytest.approx([2 * log(3), log(1.5), 4 * log(1.5)])
    assert tfidf(COUNTS, np.full(4, 2.0), sublinear=True)[0, 0] == pytest.approx(2 + 2 * log(2))


@pytest.mark.parametrize("container", [np.array, sparse.csr_matrix, sparse.csc_array])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_unit_rows_equal_scikit_learns_and_leave_the_input(container, dtype):
    rows = np.array([[0, 0, 0], [3, -4, 0], [0, 0, 0], [0, 0, 2], [0, 0, 0]], dtype)
    given = container(rows)
    result = unit_rows(given)
    assert result.dtype == dtype
    np.testing.assert_allclose(sparse.csr_matrix(result).toarray(), normalize(rows), rtol=1e-6)
    np.testing.assert_array_equal(sparse.csr_matrix(given).toarray(), rows)
