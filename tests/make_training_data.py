"""Write the smallest files that both families train on: python tests/make_training_data.py FOLDER"""

import sys
from pathlib import Path

from synthetic import make_world
from synthetic_rnas import write_labelled_rnas


def write_training_data(folder):
    """The files, by the names of their parameters."""
    files = make_world(genes_per_contig=50).write(folder)
    return {
        "fasta": files["genome"],
        "gtf": files["gtf"],
        "circles": files["known_circles"],
        "other_circles": files["circles"],
        "rnas": write_labelled_rnas(folder / "rnas.fa"),
    }


if __name__ == "__main__":
    write_training_data(Path(sys.argv[1]))
