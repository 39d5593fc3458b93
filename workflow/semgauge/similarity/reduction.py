"""The leading singular vectors of a large sparse matrix, by a seeded random sketch."""

import numpy as np
from scipy import linalg, sparse

from semgauge.arrays import Floats
from semgauge.io.progress import stage

_OVERSAMPLES, _ITERATIONS = 10, 4


def reduced(rows: sparse.csr_array, rank: int) -> Floats:
    """U times S, for a matrix that is wider than it is tall.

    The steps and the values are those of scikit-learn's `randomized_svd`. That holds four dense
    matrices at once and shows no progress, where this holds two: each is 0.6 GB for SNOMED CT.
    """
    shape = rows.shape[0], rank + _OVERSAMPLES
    basis = np.random.RandomState(0).normal(size=shape).astype(np.float32)
    with stage("reducing profiles", total=2 * _ITERATIONS + 2) as bar:
        for matrix in (rows.T, rows) * _ITERATIONS:
            basis = matrix @ basis
            basis = linalg.lu(basis, permute_l=True, overwrite_a=True, check_finite=False)[0]
            bar.update()
        # One step to a line, so that each frees the matrix before it.
        basis = rows.T @ basis
        basis = np.asfortranarray(basis)
        basis = linalg.qr(basis, mode="economic", overwrite_a=True, check_finite=False)[0]
        basis = np.ascontiguousarray(basis)
        bar.update()
        basis = rows @ basis
        _, singular, right = linalg.svd(basis.T, full_matrices=False, overwrite_a=True)
        del basis
        bar.update()
    signs = [np.sign(vector[np.abs(vector).argmax()]) for vector in right[:rank]]
    scaled: Floats = right[:rank].T * (singular[:rank] * np.array(signs))
    return scaled
