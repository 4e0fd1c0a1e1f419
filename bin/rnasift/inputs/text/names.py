"""What ids, FASTA headers and biotypes mean in the spellings of GENCODE, Ensembl, RefSeq and Trinity."""

import polars as pl

_CODING = ("protein_coding", "pcg", "coding", "mrna")
_LONG_NONCODING = (
    *("lncrna", "lnc_rna", "lincrna", "antisense", "antisense_rna", "processed_transcript", "non_coding"),
    *("sense_intronic", "sense_overlapping", "3prime_overlapping_ncrna", "macro_lncrna"),
    *("bidirectional_promoter_lncrna", "long_noncoding", "long_non_coding"),
)
_BIOTYPES = dict.fromkeys(_CODING, "protein_coding") | dict.fromkeys(_LONG_NONCODING, "lncRNA")
_REFSEQ_TYPES = {
    "long non-coding RNA": "lncRNA",
    "antisense RNA": "lncRNA",
    "small nucleolar RNA": "snoRNA",
    "small nuclear RNA": "snRNA",
    "microRNA": "miRNA",
    "ribosomal RNA": "rRNA",
}
_TRINITY_GENE = r"^((?:\S*[_|])?c\d+_g\d+)_i\d+(?:[\s.]|$)"

PAR_Y = "_PAR_Y"  # GENCODE's mark on the chrY copy of a gene that chrX has too

CIRCLE_ID = r"(?i)^[a-z]{3}[_-]circ|^circ(ular_)?(rna)?[_/]?\d|[_|]circ_\d|:\d+\|\d+|(?-i:^circ[_-]?[A-Z]\w)"


def gene_biotype(spelling: pl.Expr) -> pl.Expr:
    """`protein_coding` or `lncRNA` under any of their names, and other biotypes as they are spelt."""
    plain = spelling.str.to_lowercase().str.replace_all("[ -]", "_")
    return plain.replace_strict(_BIOTYPES, default=spelling, return_dtype=pl.String)


def present(text: pl.Expr) -> pl.Expr:
    """Null in place of the marks that files use for a missing name."""
    return pl.when(~text.is_in(["", ".", "-", "NA", "n/a", "None", "not_annotated"])).then(text)


def transcript_key(ids: pl.Expr) -> pl.Expr:
    """What the ids of one transcript share across files.

    Only accessions lose their version: in `MSTRG.7.2` or `AT1G01010.2` the last number names the isoform.
    """
    accession = r"^(?:rna-|transcript:|gi\|\d+\|ref\|)?(ENS[A-Z]*T\d+|[NX][MR]_\d+)"
    return ids.str.replace(rf"{accession}(?:\.\d+(?:_\d+)?)?({PAR_Y})?(?:\|.*)?$", "${1}${2}")


def header_fields(headers: pl.Series) -> pl.DataFrame:
    """The `gene_id`, `gene_name` and `biotype` that FASTA headers state."""
    header = pl.col("header")

    def tagged(tags: str) -> pl.Expr:
        return present(header.str.extract(rf"[ \t\[](?:{tags})[=:]([^\s\];]+)"))

    gencode = header.str.extract_groups(r"^ENS[^|]*\|([^|]*)\|(?:[^|]*\|){3}([^|]*)\|\d+\|([^|]*)")
    refseq = pl.when(header.str.contains(r"^(gi\|\d+\|ref\|)?[NX][MR]_\d")).then(header)
    return headers.to_frame("header").select(
        gene_id=pl.coalesce(
            gencode.struct[0], tagged("gene_id|gene"), _refseq_symbol(refseq), header.str.extract(_TRINITY_GENE)
        ),
        gene_name=pl.coalesce(gencode.struct[1], tagged("gene_symbol|gene_name"), _refseq_symbol(refseq)),
        biotype=gene_biotype(
            pl.coalesce(
                tagged("gene_biotype|gene_type|biotype"), _gencode_biotype(gencode.struct[2]), _refseq_biotype(refseq)
            )
        ),
    )


def _gencode_biotype(last_field: pl.Expr) -> pl.Expr:
    """GENCODE's headers give the transcript's biotype or its CDS, which do not always tell the gene's."""
    return (
        pl.when(last_field.str.contains("^(UTR5:|CDS:|protein_coding|nonsense_mediated_decay|non_stop_decay)"))
        .then(pl.lit("protein_coding"))
        .when(~last_field.is_in(["", "retained_intron", "processed_transcript"]))
        .then(last_field)
    )


def _refseq_symbol(header: pl.Expr) -> pl.Expr:
    return header.str.extract(r".*\(([^()\s]+)\),")


def _refseq_biotype(header: pl.Expr) -> pl.Expr:
    return (
        pl.when(header.str.contains(r"^\S*[NX]M_"))
        .then(pl.lit("protein_coding"))
        .when(header.str.contains("pseudogene", literal=True))
        .then(pl.lit("pseudogene"))
        .otherwise(header.str.extract(", ([^,]+)$").replace_strict(_REFSEQ_TYPES, default=None))
    )
