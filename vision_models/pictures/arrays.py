"""Names for the kinds of array that the reader passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's stubs lose the element type at every call, so the names document it and mypy does not check it.
Pixels: TypeAlias = NDArray[Any]  # uint8, rows × columns × (blue, green, red)
Floats: TypeAlias = NDArray[Any]  # float32; as a picture or a mask it runs from 0 to 1
