"""The parameters of the server, which hold for every job."""

from rnasift.core.species import SPECIES
from rnasift.inputs.index import REFERENCES
from rnasift.scoring.choice import MODELS

PARAMETERS = [*REFERENCES, SPECIES, MODELS]
