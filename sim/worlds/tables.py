"""Doom's trigonometric tables, made as its authors made them."""

import functools

import numpy as np

ROUGH_PI = 3.141592657  # with the true value, 2 sines and 29 arctangents would differ


def _single(values: np.ndarray) -> np.ndarray:
    return values.astype(np.float32).astype(np.float64)


@functools.cache
def finesine() -> np.ndarray:
    """A turn and a quarter. The last quarter, which serves the cosine, is not quite a copy of the first."""
    return (65536 * np.sin(_single((np.arange(10240) + 0.5) * ROUGH_PI * 2 / 8192))).astype(np.int32)


@functools.cache
def tantoangle() -> np.ndarray:
    return (2**32 * _single(np.arctan(np.arange(2049) / 2048) / (2 * ROUGH_PI))).astype(np.int32)


@functools.cache
def finepolar() -> np.ndarray:
    """For each angle, the low 16 bits of its sine above those of its cosine."""
    return finesine()[:8192] << 16 | finesine()[2048:] & 0xFFFF
