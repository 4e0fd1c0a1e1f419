"""Records from the genes, transcripts and parts that GTF and GFF3 spread over many lines, in any order."""

import polars as pl

from rnasift.core.status import BAD_EXONS
from rnasift.inputs.formats.exon_chains import exon_chains
from rnasift.inputs.formats.feature_types import implied_biotypes
from rnasift.inputs.formats.loci import locus_of, with_loci
from rnasift.inputs.formats.parts import Parts, identity
from rnasift.inputs.text.source import Source

# What is kept of a line. A dialect adds `key`, `parent` (its gene's key), `id`, `tpm` and the gene's columns.
LINE = ("line", "chrom", "start", "end", "strand", "feature")

_GENE = ("gene_id", "gene_name", "biotype")
_TRANSCRIPT = pl.col("transcript")


def assemble(source: Source, transcripts: pl.DataFrame, genes: pl.DataFrame, parts: Parts) -> pl.DataFrame:
    """One record for each transcript, and for each gene that has none, in the order of the file."""
    genes = _hashed(genes.with_columns(parent="key"))
    records = _transcripts(_owners_of_parts(_hashed(transcripts), genes, parts), parts)
    chains = exon_chains(records, parts.take_places())
    records = _with_genes(source, _placed(records, chains), genes)
    if records.is_empty():
        raise source.error("it has no exon, CDS, transcript or gene lines; give a file that describes transcripts")
    _tell(source, records)
    order = records.select(pl.arg_sort_by("line", "start", "id")).to_series()
    exons = chains.select(pl.col("exon_starts", "exon_ends").gather(records["chain"].gather(order)))
    return records.select("id", "status", "chrom", "start", "end", "strand", *_GENE, "tpm")[order].hstack(exons)


def _hashed(lines: pl.DataFrame) -> pl.DataFrame:
    """Lines with the biotype that their type implies, and with hashes in place of keys, which saves memory."""
    return lines.select(
        *("line", "chrom", "start", "end", "strand", "id", "tpm", *_GENE),
        pl.col("^(group|has_cds)$"),
        implied_biotypes(lines["feature"]),
        transcript=identity(),
        of_parent=identity("parent"),
        gene=pl.when(pl.col("parent").is_not_null()).then(pl.struct("parent", "chrom").hash()),
    )


def _owners_of_parts(transcripts: pl.DataFrame, genes: pl.DataFrame, parts: Parts) -> pl.DataFrame:
    """The transcripts' lines, each once. Parts that name a gene go to its transcript that has none, or to the gene."""
    is_repeated = pl.struct(place := ("transcript", "start", "end")).hash().is_duplicated()
    if not (repeated := transcripts.filter(is_repeated)).is_empty():
        transcripts = transcripts.filter(~is_repeated).vstack(repeated.group_by(place).min().select(repeated.columns))
    with_parts = genes.filter(parts.are_of(_TRANSCRIPT))
    inherits = pl.col("of_parent").is_in(with_parts["transcript"].implode()) & ~parts.are_of(_TRANSCRIPT)
    lines = transcripts.with_columns(
        transcript=pl.when(inherits).then("of_parent").otherwise("transcript"), states_ends=True
    )
    lines = pl.concat([lines, with_parts.join(lines, on="transcript", how="anti")], how="diagonal")
    return lines.with_columns(has_cds=parts.code_for(_TRANSCRIPT))


def _transcripts(lines: pl.DataFrame, parts: Parts) -> pl.DataFrame:
    """The lines and the stand-ins for missing ones. AUGUSTUS and BRAKER name the gene on the parts' lines alone."""
    stand_ins, names = _hashed(parts.take_stand_ins()), ("gene", *_GENE)
    lacks_gene = pl.col("gene_id").is_null()
    told = stand_ins.join(lines.filter(lacks_gene), on="transcript", how="semi").sort(names, nulls_last=True)
    if not told.is_empty():
        lines = (
            lines.join(told.unique("transcript", keep="first"), on="transcript", how="left", suffix="_of_part")
            .with_columns(pl.col(name).fill_null(pl.when(lacks_gene).then(f"{name}_of_part")) for name in names)
            .select(lines.columns)
        )
    needed = stand_ins.filter(~_TRANSCRIPT.is_in(lines["transcript"].implode()))
    return pl.concat([lines, needed], how="diagonal").with_row_index("row")


def _placed(transcripts: pl.DataFrame, chains: pl.DataFrame) -> pl.DataFrame:
    """Records that reach as far as their exons. A CDS may stop short of its transcript's ends, but exons may not."""
    start, end, pieced = pl.col("first_base"), pl.col("last_base"), pl.col("pieced")
    stops_short = pl.col("states_ends") & ((start > pl.col("start")) | (end < pl.col("end")))
    reaches = chains.drop("exon_starts", "exon_ends").with_row_index("chain")
    return (
        transcripts.join(reaches, on="row", how="left", maintain_order="left")
        .with_columns(
            status=pl.when(pl.col("doubtful") | (stops_short & ~pieced)).then(pl.lit(BAD_EXONS)),
            lacks_ends=stops_short & pieced,
            start=pl.coalesce(start, "start"),
            end=pl.coalesce(end, "end"),
        )
        .drop("first_base", "last_base")
    )


def _with_genes(source: Source, records: pl.DataFrame, genes: pl.DataFrame) -> pl.DataFrame:
    """The records with what their genes' lines say, and a record for each gene that none belongs to."""
    loci = with_loci(genes, "gene")
    records = records.with_columns(locus_of(records, loci, "gene"))
    childless = loci.filter(~pl.col("locus").is_in(records["locus"].implode()))
    childless = childless.sort("line").unique(["transcript", "start", "end"], keep="first")
    family = pl.struct("gene", "locus", "strand", pl.when(pl.col("gene").is_null()).then("row")).hash()
    records = _without_loose_cds(source, pl.concat([records, childless], how="diagonal").with_columns(family=family))
    stated = loci.group_by("locus").agg(pl.col(*_GENE, "implied", "start").min(), pl.col("end").max())
    of_gene = records.select("locus").join(stated, on="locus", how="left", maintain_order="left")
    # A gene's line that lies elsewhere may be a namesake's.
    is_apart = (of_gene["end"] <= records["start"]) | (of_gene["start"] >= records["end"])
    records = records.with_columns(pl.coalesce(pl.when(is_apart).then(name), of_gene[name], name) for name in _GENE)
    if records["biotype"].has_nulls():
        records = records.with_columns(pl.col("biotype").fill_null(_implied_biotype(pl.lit(of_gene["implied"]))))
    return records


def _without_loose_cds(source: Source, records: pl.DataFrame) -> pl.DataFrame:
    """A CDS that names only its gene is no further transcript of a gene that has some."""
    is_gene = _TRANSCRIPT.eq(pl.col("of_parent")) & pl.col("states_ends").is_null()
    is_loose = is_gene & pl.col("pieced") & pl.col("family").is_in(pl.col("family").filter(~is_gene).implode())
    kept = records.filter(~is_loose.fill_null(False))
    if left_out := records.height - kept.height:
        source.note(f"Left out {left_out:,} CDS that name a gene but none of its transcripts.")
    return kept


def _implied_biotype(of_gene: pl.Expr) -> pl.Expr:
    """By the type of the gene's line, else by any coding transcript, else by their types. `ncRNA` says least."""
    of_transcript = pl.col("implied")
    is_coding = (pl.col("has_cds") & of_transcript.ne_missing("pseudogene")) | (of_transcript == "protein_coding")
    return pl.coalesce(
        of_gene.replace("ncRNA", None),
        pl.when(is_coding.any().over("family")).then(pl.lit("protein_coding")),
        of_transcript.replace("ncRNA", None).min().over("family"),
        of_gene,
        of_transcript.min().over("family"),
    )


def _tell(source: Source, records: pl.DataFrame) -> None:
    remarks = {
        "have no exon lines, and were put together from their CDS and UTRs": pl.col("pieced"),
        "lack their ends, for which no exon, CDS or UTR is listed": pl.col("lacks_ends"),
        "have no exon, CDS or UTR lines, so only their spans are known": pl.col("chain").is_null(),
        "share an id with another locus, and were kept apart": pl.col("id").is_duplicated()
        & pl.col("id").is_not_null(),
    }
    for remark, applies in remarks.items():
        if count := records.select(applies.sum()).item():
            source.note(f"{count:,} of {records.height:,} transcripts {remark}.")
