"""Delimited text as people save it: with any separator, quotes, comments, a title or a header."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

import polars as pl

from rnasift.inputs.source import Source

_SKIPPED = r"^(#|track\s+\w+=|track$|browser\s|[\s,;\"]*$)"
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e\+\d+)?|\d{1,3}(,\d{3})+")
_HEAD_LINES = 30
_LARGEST_POSITION = 2**36


class Table:
    """A file's first lines, by which its format is known, and a way to stream its rows."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.comments: list[str] = []
        self.head = list(islice(self._content(), _HEAD_LINES))
        self.separator = next((mark for mark in "\t,;| " if any(_is_row(text, mark) for text in self.head)), "\t")
        rows = [_split(text, self.separator) for text in self.head]
        titles = next((index for index, row in enumerate(rows) if _holds_number(row)), len(rows))
        self._titles = self.head[:titles]
        self.header = rows[titles - 1] if titles else []
        self.first = rows[titles] if titles < len(rows) else []

    def field(self, column: int) -> str:
        """A field of the first row. Columns count from 1, as in the formats' manuals."""
        return self.first[column - 1] if column <= len(self.first) else ""

    def looks_like(self, patterns: dict[int, str]) -> bool:
        return all(re.fullmatch(pattern, self.field(column)) for column, pattern in patterns.items())

    def rows(self, **columns: int) -> Iterator[pl.DataFrame]:
        """Blocks of rows, with their `line` numbers and the named columns as text: null where a row ends early."""
        fields = pl.col("text").str.split_exact("\t", max(columns.values()) - 1)
        for lines in self._lines():
            split = lines.select("line", fields=fields)
            yield split.select(
                "line", **{name: pl.col("fields").struct[at - 1].str.strip_chars() for name, at in columns.items()}
            )

    def positions(self, rows: pl.DataFrame, *names: str) -> pl.DataFrame:
        """The rows with these columns as whole numbers. A row that has none is refused."""
        for name in names:
            numbers = rows[name].cast(pl.Int64, strict=False)
            if numbers.has_nulls():
                numbers = rows.select(_written_out(pl.col(name))).to_series()
            for row in rows.filter(~numbers.is_between(0, _LARGEST_POSITION).fill_null(False)).iter_rows(named=True):
                found = "missing" if row[name] is None else repr(row[name][:40])
                raise self.source.error(f"{name} is {found}, not a position; mend or remove the line", row["line"])
            rows = rows.with_columns(numbers.alias(name))
        return rows

    def refuse(self, rows: pl.DataFrame, faulty: pl.Expr, problem: str) -> None:
        for line in rows.filter(faulty)["line"]:
            raise self.source.error(problem, line)

    def _content(self) -> Iterator[str]:
        for text in (text for block in self.source.blocks(2**16) for text in block.split("\n")):
            if not re.match(_SKIPPED, text):
                yield text
            elif text.startswith("#"):
                self.comments.append(text)

    def _lines(self) -> Iterator[pl.DataFrame]:
        number, text = 1, pl.col("text")
        for whole in self.source.blocks():
            # GFF3 may end in sequences, and files that were joined may each bring a byte-order mark.
            block, sequences, _ = whole.replace("\ufeff", "").partition("\n##FASTA")
            lines = pl.DataFrame({"text": [block]}).select(text.str.split("\n").explode())
            numbered = lines.with_row_index("line", number)
            number += lines.height
            kept = numbered.filter(~text.str.contains(_SKIPPED), ~text.is_in(self._titles))
            if self.separator != "\t" or ('"' in block and ('\t"' in block or kept["text"].str.starts_with('"').any())):
                tabbed = ["\t".join(_split(line, self.separator)) for line in kept["text"]]
                kept = kept.with_columns(text=pl.Series(tabbed, dtype=pl.String))
            yield kept
            if sequences:
                return


def _split(text: str, separator: str) -> list[str]:
    if separator == " ":
        text = text.strip()
    if '"' in text and len(text) < csv.field_size_limit():
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        fields = text.split(None if separator == " " else separator)
    return [field.strip() for field in fields]


def _is_row(text: str, separator: str) -> bool:
    fields = _split(text, separator)
    numbers = sum(bool(_NUMBER.fullmatch(field)) for field in fields[1:])
    return len(fields) > 2 and numbers >= (1 if separator == "\t" else 2) and not re.search(r"[\s;]", fields[0])


def _holds_number(fields: list[str]) -> bool:
    return any(_NUMBER.fullmatch(field) for field in fields[1:])


def _written_out(text: pl.Expr) -> pl.Expr:
    """Whole numbers as R (1e+05), pandas (100.0) and genome browsers (1,000) write them. Excel's 1.2E+08 is rounded."""
    exact = text.str.contains(r"^(\d+(\.0+)?|\d(\.\d+)?e\+\d\d|\d{1,3}(,\d{3})+)$")
    number = text.str.replace_all(",", "", literal=True).cast(pl.Float64, strict=False)
    return pl.when(exact).then(number.cast(pl.Int64, strict=False))
