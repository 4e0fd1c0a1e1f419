"""Scoring: a file or a sample sheet in, a results folder out."""

from rnasift.modes.score.local import run
from rnasift.modes.score.options import PARAMETERS
from rnasift.modes.score.pipeline import plan

__all__ = ["PARAMETERS", "plan", "run"]
