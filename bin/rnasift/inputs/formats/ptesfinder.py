"""PTESFinder's BED, which names each circle by its transcript, donor exon and acceptor exon."""

from rnasift.inputs.formats.base import POSITION, Format, Match, sure_if
from rnasift.inputs.formats.bed import with_reads
from rnasift.inputs.text.table import Table


def recognise(table: Table) -> Match:
    is_headed = table.headings()[3:5] == ["structure", "raw_count"]
    is_named = table.looks_like({4: r".+\.\d+\.\d+", 12: r"(\d+\.\d+_[\d.]+\|)+"})
    return sure_if(table.looks_like({2: POSITION, 3: POSITION}) and (is_headed or is_named))


FORMAT = Format("ptesfinder", "circle", recognise, with_reads)
