import gzip
import subprocess

import pysam
import pytest

from rnasift.core.errors import RnasiftError
from synthetic import bed12, wrap


def test_spliced_sequences_equal_those_of_bedtools(prepare, world, files, save):
    genome = save(files["genome"].read_text())
    command = ["bedtools", "getfasta", "-split", "-s", "-tab", "-fi", genome, "-bed", "stdin"]
    twelve = "".join(line.rsplit("\t", 2)[0] + "\n" for line in bed12(world.transcripts).splitlines())
    output = subprocess.run(command, input=twelve, capture_output=True, text=True, check=True).stdout
    assert prepare(files["bed12"], fasta=genome)["sequence"] == output.split()[1::2]


@pytest.mark.parametrize("way", ["plain", "gzip", "bgzip", "windows", "masked", "unwrapped"])
def test_a_genome_is_read_in_any_form_and_its_folder_is_left_alone(prepare, world, files, save, way):
    text = files["genome"].read_text()
    forms = {
        "gzip": gzip.compress(text.encode()),
        "windows": "\ufeff" + text.replace("\n", "\r\n"),
        "masked": text.lower(),
        "unwrapped": "\n\n".join(f">{name} a contig\n{bases}" for name, bases in world.genome.items()),
    }
    genome = save(forms.get(way, text))
    if way == "bgzip":
        pysam.tabix_compress(str(files["genome"]), str(genome), force=True)
    assert prepare(files["bed12"], fasta=genome)["sequence"] == [each.sequence for each in world.transcripts]
    assert list(genome.parent.iterdir()) == [genome]


def test_whatever_is_no_base_keeps_its_position_as_n(prepare):
    assert prepare("x\t0\t40\ta\t0\t+\n", fasta=f">x\n{'ACGT' * 9}R-*u\n")["sequence"] == ["ACGT" * 9 + "NNNT"]


@pytest.mark.parametrize(
    ("genome", "message"),
    [
        ("chr2\t100\n", "the genome is not FASTA"),
        (gzip.compress(f">x\n{wrap('ACGT' * 100)}".encode())[:-9], "truncated or damaged"),
    ],
)
def test_a_broken_genome_is_refused(prepare, genome, message):
    with pytest.raises(RnasiftError, match=f"fasta.txt: .*{message}"):
        prepare("x\t0\t4\ta\t0\t+\n", fasta=genome)
