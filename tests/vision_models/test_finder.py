import numpy as np

from vision_models.finder import _in_bands
from vision_models.network import run_network


def test_a_large_sheet_gives_the_same_output_in_bands_as_whole():
    planes = np.random.default_rng(0).normal(size=(3, 648, 848)).astype(np.float32)
    np.testing.assert_allclose(_in_bands(planes), run_network("finder", planes[None])[0], atol=1e-3)
