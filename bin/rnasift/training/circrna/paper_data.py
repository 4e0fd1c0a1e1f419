"""WebCircRNA's examples: circles beside whole genes and lncRNAs that overlap none, as spans and as spliced RNA."""

import polars as pl

from rnasift.families.circrna.options import CircrnaLabels
from rnasift.inputs.opened import References
from rnasift.training.circrna.examples import GENE, annotated_transcripts, cut_from, dataset, spans, spliced
from rnasift.training.circrna.known import PLACE, labelled_part, on_boundaries, overlaps, read_places
from rnasift.training.learners import SEED

_SHORTEST_CIRCLE = 200
_MOST = 10_000  # of each class, as in the paper
_PLACE_ID = pl.format("{}:{}-{}:{}", *PLACE)


def build(references: References, known: pl.DataFrame, inputs: CircrnaLabels) -> pl.DataFrame:
    transcripts = annotated_transcripts(references, known, inputs)
    sequenced = transcripts.filter(pl.col("sequence").is_not_null())
    circles = labelled_part(known.filter("primary"), known, inputs).with_columns(
        id=_PLACE_ID,
        kind=pl.lit("circle"),
        label=pl.when("in_paper_set").then(True),
        stem=pl.when(~pl.col("stem") | (pl.col("sample_count") == 1)).then("stem"),
    )
    hosted = on_boundaries(sequenced, circles).unique(PLACE, keep="first", maintain_order=True)

    genes = transcripts.group_by(GENE, maintain_order=True).agg(
        pl.col("id", "kind", "biotype").first(), pl.col("start").min(), pl.col("end").max()
    )
    genes = genes.filter(~overlaps(genes, known.filter("primary")))
    clear = sequenced.join(genes, on=GENE, how="semi", maintain_order="left").unique(
        GENE, keep="first", maintain_order=True
    )
    if inputs.noncoding:
        places = labelled_part(read_places(inputs.noncoding, references.contigs), known, inputs).select(PLACE)
        places = places.unique(maintain_order=True)
        named = sequenced.join(places, on=PLACE, how="semi", maintain_order="left").filter(biotype="lncRNA")
        listed = places.with_columns(id=_PLACE_ID, kind=pl.lit("linear"), biotype=pl.lit("lncRNA"))
        genes = pl.concat([genes.filter(biotype="protein_coding"), listed], how="diagonal")
        clear = pl.concat([clear.filter(biotype="protein_coding"), named])

    negatives = clear.filter(_drawn().over("biotype") < _MOST).with_columns(label=False)
    tables = [
        spliced([_wanted(cut_from(hosted, sequenced[hosted["row"]])), negatives], references),
        _wanted(spans(circles, references)),
        spans(genes.with_columns(label=False), references),
    ]
    return dataset((table.with_columns(evaluated=True) for table in tables), inputs, by_chromosome=False)


def _wanted(circles: pl.DataFrame) -> pl.DataFrame:
    """The paper's circles, those seen only in stem cells, and as many that were not seen there."""
    stem = pl.col("stem")
    circles = circles.filter(pl.col("length") >= _SHORTEST_CIRCLE).with_columns(
        pl.when(_drawn().over("label") < _MOST).then("label"), pl.when(_drawn().over("stem") < stem.sum()).then(stem)
    )
    return circles.filter(pl.col("label") | stem.is_not_null())


def _drawn() -> pl.Expr:
    return pl.int_range(pl.len()).shuffle(SEED)
