"""What a run knows about itself, apart from its records. Steps pass these on as JSON."""

from typing import Any, TypedDict

from rnasift.inputs.samples import SampleInfo


class ModelInfo(TypedDict):
    classifier: str
    variant: str  # as in the `circ_model` column
    question: str
    negatives: str  # what the false-positive rates refer to, and what that leaves out
    verdict: str  # held-out accuracy in plain words
    metrics: dict[str, Any]
    sensitivity: float | None  # held out, at this run's false-positive rate; None where no call is made


class SetInfo(TypedDict):
    name: str
    recipe: str  # default or paper
    species: str
    digest: str


class ModelSetInfo(SetInfo):
    """The set that the user named."""

    families: dict[str, SetInfo]  # the set that scored each family: that one, unless it lacks the family
    models: list[ModelInfo]


class RunInfo(TypedDict):
    parameters: dict[str, Any]
    versions: dict[str, str]
    model_set: ModelSetInfo
    samples: list[SampleInfo]
    notes: list[str]  # about the whole run, such as a track that no model uses
