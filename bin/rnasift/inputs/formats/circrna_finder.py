"""circRNA_finder's BED, which names its junctions `1s`, `2s` and so on."""

from rnasift.inputs.formats.base import POSITION, Format, Match, sure_if
from rnasift.inputs.formats.bed import with_reads
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    return sure_if(len(table.first) == 6 and table.looks_like({2: POSITION, 3: POSITION, 4: r"\d+s", 5: r"[1-9].*"}))


# A BED file of rRNAs may have such names too.
FORMAT = Format("circrna_finder", "either", recognise, with_reads)
