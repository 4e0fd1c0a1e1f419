import numpy as np
import pytest

from rnasift.families.chains import LONGEST_RUN, Chains
from rnasift.families.circrna.junctions import RUN_GROUPS, run_features
from synthetic import make_world
from world_records import sequence_records, world_records

WITH_REPEATS = ("fasta", "gtf", "repeats")


def test_runs_equal_a_plain_walk_on_both_strands():
    world = make_world()
    chains = Chains(world_records("bed12", references=WITH_REPEATS))
    found = run_features(chains, *chains.inner_runs(), list(RUN_GROUPS))

    def alu_bases(chrom, span):
        sized = [(start, end) for name, start, end, *_ in world.repeats if name == chrom and 270 <= end - start <= 325]
        return sum(max(0, min(end, span[1]) - max(start, span[0])) for start, end in sized)

    expected = []
    for transcript in world.transcripts:
        direction = 1 if transcript.strand == "+" else -1
        exons = transcript.exons[::direction]
        introns = [(left[1], right[0]) for left, right in zip(transcript.exons, transcript.exons[1:], strict=False)][
            ::direction
        ]
        sizes = [end - start for start, end in introns]
        for first in range(1, len(exons) - 1):
            for last in range(first, len(exons) - 1):
                donor = world.spliced(transcript.chrom, transcript.strand, [exons[last]])
                expected.append(
                    {
                        "run_length": sum(end - start for start, end in exons[first : last + 1]),
                        "upstream_intron": np.log1p(sizes[first - 1]),
                        "downstream_intron": np.log1p(sizes[last]),
                        "longest_inner_intron": np.log1p(max(sizes[first:last], default=0)),
                        "upstream_order": sorted(sizes, reverse=True).index(sizes[first - 1]) + 1,
                        "exons_after": len(exons) - 1 - last,
                        "donor_exon_gc": (donor.count("G") + donor.count("C")) / len(donor),
                        "alu_upstream_whole": alu_bases(transcript.chrom, introns[first - 1]),
                        "alu_downstream_whole": alu_bases(transcript.chrom, introns[last]),
                    }
                )
    assert any(row["alu_upstream_whole"] for row in expected)
    for name in expected[0]:
        assert found[name] == pytest.approx([row[name] for row in expected]), name


def test_a_circle_has_the_features_of_its_run_in_its_host():
    circles = world_records("circles", "circle", WITH_REPEATS)
    hosts = world_records("bed12", references=WITH_REPEATS)
    own = Chains(circles)
    of_circles = np.array(list(run_features(own, *own.own_runs(), list(RUN_GROUPS)).values())).T
    chains = Chains(hosts)
    first, last = chains.inner_runs()
    of_runs = np.array(list(run_features(chains, first, last, list(RUN_GROUPS)).values())).T
    places = list(
        zip(
            hosts["id"][chains.owner[first]],
            np.minimum(chains.start[first], chains.start[last]),
            np.maximum(chains.end[first], chains.end[last]),
            strict=True,
        )
    )
    rows = [places.index(place) for place in circles.select("transcript_id", "start", "end").rows()]
    np.testing.assert_array_equal(of_circles, of_runs[rows])


def test_candidates_grow_linearly_with_exons():
    starts = list(range(0, 363_000, 1000))
    giant = sequence_records(["A" * 36_300], strand="+", exon_starts=[starts], exon_ends=[[at + 100 for at in starts]])
    first, last = Chains(giant).inner_runs()
    assert (last - first).max() == LONGEST_RUN - 1
    assert (first.min(), last.max()) == (1, 361)
