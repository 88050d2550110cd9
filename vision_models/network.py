"""Runs the shipped ONNX networks."""

from functools import cached_property
from importlib import resources

import cv2
import numpy as np

from .arrays import Floats


class Network:
    """One of the networks in `weights`, for one thread at a time. It is loaded when first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _net(self) -> cv2.dnn.Net:
        weights = (resources.files("vision_models") / "weights" / f"{self._name}.onnx").read_bytes()
        return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))

    def __call__(self, pictures: Floats) -> Floats:
        self._net.setInput(np.ascontiguousarray(pictures))
        return self._net.forward()
