"""Delimited text as people save it: with any separator, quotes, comments, a title or a header."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

import polars as pl

from rnasift.inputs.text.place_ids import PLACE_ID
from rnasift.inputs.text.source import Source

_COMMENT = r"^(#|(track|browser)(\s|$))"
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e\+\d+)?|\d{1,3}(,\d{3})+")
_BROWSER_POSITION = re.compile(r"[\w.]+:\d{1,3}(,\d{3})+[-|]")
_HEAD_LINES = 30
_LARGEST_POSITION = 2**36


class Table:
    """A file's first lines, by which its format is known, and a way to stream its rows."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.comments: list[str] = []
        head = dict(islice(self._content(), _HEAD_LINES))
        self.head = list(head.values())
        self.separator = next((mark for mark in "\t,;| " if any(_is_row(text, mark) for text in self.head)), "\t")
        self.header: list[str] = []
        self.first: list[str] = []
        self.first_line = 0
        lines = [_split(text, self.separator) for text in self.head]
        for number, fields, following in zip(head, lines, [*lines[1:], [""]], strict=False):
            # Above ids that are positions stands a header, even if it names its samples by numbers.
            heads_places = _is_place(following[0]) and not _is_place(fields[0]) and len(self.header) != len(fields)
            if _holds_data(fields) and not heads_places:
                self.first, self.first_line = fields, number
                break
            self.header = fields
        self.first_rows = [fields for number, fields in zip(head, lines, strict=True) if number >= self.first_line > 0]

    def field(self, column: int) -> str:
        """A field of the first row. Columns count from 1, as in the formats' manuals."""
        return self.first[column - 1] if column <= len(self.first) else ""

    def looks_like(self, patterns: dict[int, str]) -> bool:
        return all(re.fullmatch(pattern, self.field(column)) for column, pattern in patterns.items())

    def headings(self) -> list[str]:
        """The header's names, or those of a last comment that has one for each column."""
        commented = _split("".join(self.comments[-1:]).lstrip("# "), self.separator)
        return commented if len(commented) == len(self.first) != len(self.header) else self.header

    def rows(self, **columns: int) -> Iterator[pl.DataFrame]:
        """Blocks of rows, with their `line` numbers and the named columns as text: null where a row has nothing."""
        header = {name: self.header[at - 1] for name, at in columns.items() if at <= len(self.header)}
        is_header = pl.all_horizontal(bool(header), *(pl.col(name).eq_missing(text) for name, text in header.items()))
        is_blank = pl.all_horizontal(pl.col(*columns, "lead").is_null())
        is_comment = pl.col("lead").str.contains(_COMMENT).fill_null(False)
        is_odd = pl.col("lead").is_null() | pl.col("lead").is_in(self.header[:1])
        line = 1
        for block in self._tabbed_blocks():
            fields = pl.read_csv(
                f"{block}\n".encode(),
                schema={str(at + 1): pl.String for at in range(max(columns.values()))},
                has_header=False,
                separator="\t",
                quote_char=None,
                missing_columns="insert",
                extra_columns="ignore",
                truncate_ragged_lines=True,
            ).select(lead="1", **{name: str(at) for name, at in columns.items()})
            if " " in block or not block.isascii():
                fields = fields.select(pl.all().str.strip_chars().replace("", None))
            rows = fields.with_row_index("line", line)
            # A sorted track has few distinct first fields, and they clear most blocks at a glance.
            leads = rows.select(pl.col("lead").rle().struct.field("value").alias("lead"))
            if line < self.first_line or leads.select((is_comment | is_odd).any()).item():
                rows = rows.filter(pl.col("line") >= self.first_line, ~(is_header | is_blank | is_comment))
            line += fields.height
            yield rows.drop("lead")

    def positions(self, rows: pl.DataFrame, *names: str) -> pl.DataFrame:
        """The rows with these columns as whole numbers. A row that has none is refused."""
        for name in names:
            numbers = rows[name].cast(pl.Int64, strict=False)
            if numbers.has_nulls():
                numbers = rows.select(_written_out(pl.col(name))).to_series()
            is_position = numbers.is_between(0, _LARGEST_POSITION).fill_null(False)
            if not is_position.all():
                row = rows.filter(~is_position).row(0, named=True)
                found = "missing" if row[name] is None else repr(row[name][:40])
                raise self.source.error(f"{name} is {found}, not a position; mend or remove the line", row["line"])
            rows = rows.with_columns(numbers.alias(name))
        return rows

    def refuse(self, rows: pl.DataFrame, faulty: pl.Expr, problem: str) -> None:
        for line in rows.filter(faulty)["line"]:
            raise self.source.error(problem, line)

    def _content(self) -> Iterator[tuple[int, str]]:
        lines = (text for block in self.source.blocks(2**16) for text in block.split("\n"))
        for number, text in enumerate(lines, 1):
            if re.match(_COMMENT, text.lstrip(' "')):
                self.comments.append(text)
            elif text.strip(' \t,;|"'):
                yield number, text
                if text.lstrip().startswith(">"):  # FASTA, whose next line may be a whole chromosome
                    return

    def _tabbed_blocks(self) -> Iterator[str]:
        for block in self.source.blocks():
            sequences = ""
            if "#" in block:  # GFF3 may end in sequences
                block, sequences, _ = f"{block}\n".partition("##FASTA\n")
                block = block.removesuffix("\n")
            if self.separator != "\t" or ('"' in block and ('\t"' in block or '\n"' in f"\n{block}")):
                block = "\n".join("\t".join(_split(text, self.separator)) for text in block.split("\n"))
            yield block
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


def _holds_data(fields: list[str]) -> bool:
    has_number = any(_NUMBER.fullmatch(field) for field in fields[1:])
    return _is_place(fields[0]) or (has_number and fields[1].lower() != "start")


def _is_place(field: str) -> bool:
    return bool(re.fullmatch(PLACE_ID, field))


def _is_row(text: str, separator: str) -> bool:
    if separator == "," and _BROWSER_POSITION.match(text):
        return False
    fields = _split(text, separator)
    if len(fields) > 1 and separator != "|" and _is_place(fields[0]):
        return True
    numbers = sum(bool(_NUMBER.fullmatch(field)) for field in fields[1:])
    return len(fields) > 2 and numbers >= (1 if separator == "\t" else 2) and not re.search(r"[\s;]", fields[0])


def _written_out(text: pl.Expr) -> pl.Expr:
    """Whole numbers as R (1e+05), pandas (100.0) and genome browsers (1,000) write them. Excel's 1.2E+08 is rounded."""
    exact = text.str.contains(r"^(\d+(\.00?)?|\d(\.\d+)?e\+\d\d|\d{1,3}(,\d{3})+)$")
    number = text.str.replace_all(",", "", literal=True).cast(pl.Float64, strict=False)
    return pl.when(exact).then(number.cast(pl.Int64, strict=False))
