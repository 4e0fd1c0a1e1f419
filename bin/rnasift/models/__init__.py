"""Trained models: their files, and the arithmetic that scores with them on NumPy alone."""

from rnasift.models import network, svm  # noqa: F401 (each registers the estimators that it defines)
