"""Generated RNAs, for tests and examples. They follow the textbook's boxes and stems, and copy no real sequence."""

import random
from pathlib import Path

from rnasift.core.sequences import reverse_complement


def random_bases(rng: random.Random, length: int, weights=(1, 1, 1, 1)) -> str:
    return "".join(rng.choices("ACGT", weights, k=length))


def hairpin(rng: random.Random, pairs: int, loop: str) -> str:
    arm = random_bases(rng, pairs, (2, 3, 3, 2))
    return arm + loop + reverse_complement(arm)


def cd_snorna(rng: random.Random) -> str:
    """A terminal stem around boxes C, D', C' and D."""
    guides = [random_bases(rng, rng.randint(14, 20), (3, 2, 1, 3)) for _ in range(2)]
    spacer = random_bases(rng, rng.randint(6, 12), (3, 2, 2, 4))
    return hairpin(rng, 5, f"AATGATGA{guides[0]}CTGA{spacer}ATGATGA{guides[1]}CTGA")


def haca_snorna(rng: random.Random) -> str:
    """Hairpin, hinge, hairpin and tail. Each hairpin has a pocket."""

    def pocketed() -> str:
        upper = hairpin(rng, rng.randint(10, 13), random_bases(rng, 7))
        return hairpin(rng, 8, random_bases(rng, 6, (3, 2, 0, 3)) + upper + random_bases(rng, 6, (3, 2, 0, 3)))

    return f"{pocketed()}ATAGTAAATAA{pocketed()}ACATTT"


def mutate(rng: random.Random, sequence: str, rate: float) -> str:
    return "".join(rng.choice("ACGT") if rng.random() < rate else base for base in sequence)


def labelled_rnas(seed: int = 0, families: int = 30, tags=("family",)) -> list[tuple[str, str]]:
    """Headers and sequences of three ptRNA classes and four others. `tags` may also hold `cluster`."""
    rng = random.Random(seed)
    makers = {
        "snoRNA": (families, lambda: rng.choice([cd_snorna, haca_snorna])(rng)),
        "snRNA": (families // 3, lambda: hairpin(rng, 12, "TTCG") + "AATTTTTGG" + random_bases(rng, 70)),
        "Y_RNA": (families // 5, lambda: hairpin(rng, 14, random_bases(rng, 60, (3, 3, 1, 3))) + "TTTT"),
        "tRNA": (families // 2, lambda: hairpin(rng, 7, "".join(hairpin(rng, 5, "TTCGAAT") for _ in range(3))) + "CCA"),
        "pre-miRNA": (families, lambda: hairpin(rng, rng.randint(28, 36), random_bases(rng, 12))),
        "rRNA": (2, lambda: random_bases(rng, 160)),
        "other": (2 * families, lambda: random_bases(rng, rng.randint(50, 200))),
    }
    records = []
    for name, (count, make) in makers.items():
        for family in range(count):
            ancestor = make()
            for cluster in range(3):
                founder = mutate(rng, ancestor, 0.2)
                labels = {"family": f"{name}{family}", "cluster": f"{name}{family}.{cluster}"}
                header = " ".join([f"class={name}", *(f"{tag}={labels[tag]}" for tag in tags)])
                records += [(f"{labels['cluster']}.{copy} {header}", mutate(rng, founder, 0.02)) for copy in range(2)]
    return records


def write_labelled_rnas(path: Path, seed: int = 0, families: int = 30, tags=("family", "cluster")) -> Path:
    """A labelled FASTA file on which either recipe trains in seconds."""
    path.write_text("".join(f">{header}\n{sequence}\n" for header, sequence in labelled_rnas(seed, families, tags)))
    return path


def example_ptrnas(seed: int = 0, count: int = 3) -> dict[str, str]:
    """Records of both kinds of snoRNA, by id."""
    rng = random.Random(seed)
    makers = {"cd_box": cd_snorna, "haca_box": haca_snorna}
    return {f"{name}_{index + 1}": make(rng) for name, make in makers.items() for index in range(count)}
