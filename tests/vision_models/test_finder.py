import numpy as np

from vision_models.reading.finder import _in_bands, _planes
from vision_models.reading.network import run_network


def test_a_large_sheet_gives_the_same_output_in_bands_as_whole():
    sheet = np.random.default_rng(0).integers(0, 256, (648, 848, 3), np.uint8)
    np.testing.assert_allclose(_in_bands(sheet), run_network("finder", _planes(sheet))[0], atol=1e-3)
