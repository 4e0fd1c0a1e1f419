"""Trained models: their files, and the arithmetic that scores with them on NumPy alone."""
