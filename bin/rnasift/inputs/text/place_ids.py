"""Ids that are coordinates, such as CIRI's `chr1:100|200`, `chr1:99-200|+` or bedtools' `chr1:99-200(+)`."""

import polars as pl

# An underscore follows only a name with `chr`, since assemblers number their contigs in that way.
PLACE_ID = r"([\w.]+:|chr[A-Za-z\d]+_)(\d[\d,]*)(\||-|:|_|\.\.)(\d[\d,]*)(?:[:|_/]?([-+.]))?(?:\(([-+.])\))?"


def place_in(ids: pl.Expr) -> dict[str, pl.Expr]:
    """The `chrom`, `start`, `end` and `strand` that each id holds, or null.

    The start is 0-based if the id keeps to custom: a bar is CIRI's and counts from 1, and the others copy BED.
    """
    found = ids.str.extract_groups(PLACE_ID).struct
    start, end = (found[at].str.replace_all(",", "", literal=True).cast(pl.Int64, strict=False) for at in (1, 3))
    return {
        "chrom": found[0].str.head(-1),
        "start": start - (found[2] == "|"),
        "end": end,
        "strand": pl.coalesce(found[4], found[5]),
    }


def is_place(ids: pl.Expr) -> pl.Expr:
    return ids.str.contains(f"^{PLACE_ID}$")
