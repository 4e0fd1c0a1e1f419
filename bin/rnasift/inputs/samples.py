"""What `--input` names: a sample sheet, or one data file."""

import csv
import difflib
import gzip
import re
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import TypedDict

from rnasift.core.errors import RnasiftError
from rnasift.inputs.text.place_ids import PLACE_ID
from rnasift.inputs.text.source import require_file

KINDS = ("linear", "circle")

_COLUMNS = ("sample", "file", "kind", "format")
_RESERVED = ("multiqc", "pipeline_info", "cohort.tsv")  # their folders would lie beside the samples'
_NAME_LENGTH = 100
_SAFE_NAME = re.compile(r"\w(?:[\w .+-]*[\w+-])?")
_URI = re.compile(r"[A-Za-z][\w+.-]+://")
_SUFFIXES = re.compile(r"(\.(fa|fasta|fna|fas|bed\d*|gtf|gff3?|txt|tsv|csv|ciri))?(\.(b?gz|bz2|xz))?$", re.IGNORECASE)
# A FASTA header, a start and an end, or an id that holds them.
_DATA = re.compile(rf'^>|[\t ,;"]\d+[\t ,;"]+\d+\b|^"?{PLACE_ID}', re.MULTILINE)
_HEAD_BYTES = 8192


@dataclass(frozen=True)
class Sample:
    name: str
    file: str
    kind: str | None = None
    format: str | None = None
    label: str = ""  # the file as the user named it, since Nextflow stages files under other names
    is_listed: bool = False  # in a sample sheet


class SampleInfo(TypedDict):
    """A sample once it has been read."""

    name: str
    file: str
    format: str
    kind: str
    records: int
    notes: list[str]  # whole sentences for the log and the reports: contigs mapped, ids matched, and so on


def read_samples(
    path: str | Path, kind: str | None = None, format: str | None = None, sample_sheet: bool = True
) -> list[Sample]:
    """The samples of a sheet with their files found, or a data file as one sample.

    `kind` and `format` fill what a sheet leaves blank. With `sample_sheet` off, no file can name another.
    """
    path = Path(path)
    if sample_sheet and (header := _find_header(path)):
        samples = _read_sheet(path, *header, kind, format)
        return [replace(sample, file=str(_locate(sample, path))) for sample in samples]
    return [_lone_sample(path, kind, format)]


def parse_samples(path: str | Path, kind: str | None = None, format: str | None = None) -> list[Sample]:
    """As `read_samples`, with the files left as they were typed: a Nextflow task cannot see them."""
    path = Path(path)
    header = _find_header(path)
    return _read_sheet(path, *header, kind, format) if header else [_lone_sample(path, kind, format)]


def _head(path: Path) -> str:
    require_file(path, f"input {path}")
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES).decode("utf-8-sig", "replace")


def _is_blank(path: Path) -> bool:
    text = _head(path)
    if path.stat().st_size >= _HEAD_BYTES:
        return False
    with suppress(OSError, EOFError, zlib.error), gzip.open(path, "rt", encoding="utf-8-sig", errors="replace") as file:
        text = file.read(_HEAD_BYTES)
    return not text.strip()


def _lone_sample(path: Path, kind: str | None, format: str | None) -> Sample:
    if _is_blank(path):
        raise RnasiftError(f"input {path} is empty: give a FASTA, BED or GTF file, a caller's output or a sample sheet")
    return Sample(_name_after(path), str(path), _checked_kind(kind, "kind"), format, path.name)


def _find_header(path: Path) -> tuple[int, str] | None:
    """The index of a sample sheet's header line, and its separator. Other files have none."""
    head = _head(path)
    holds_data = _DATA.search(head)
    # Half a header is a broken sheet, unless the file holds sequences or coordinates.
    for needed in [{"sample", "file"}] if holds_data else [{"sample", "file"}, {"sample"}, {"file"}]:
        for (index, line), separator in product(enumerate(head.splitlines()[:20]), ",\t;|"):
            names = {_column_name(cell) for cell in line.split(separator)}
            if len(names) > 1 and needed <= names:
                return index, separator
    if path.suffix.lower() == ".csv" and head.strip() and not holds_data:
        raise RnasiftError(f"sample sheet {path} has no header: save it as CSV UTF-8, with the first line sample,file")
    return None


def _column_name(cell: str) -> str:
    return cell.strip().strip("#\"' ").lower()


def _read_sheet(path: Path, header: int, separator: str, kind: str | None, format: str | None) -> list[Sample]:
    try:
        lines = path.read_text("utf-8-sig").splitlines(keepends=True)
        reader = csv.reader(lines[header:], delimiter=separator, skipinitialspace=True)
        rows = [(header + reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except (UnicodeError, csv.Error):
        raise RnasiftError(f"sample sheet {path} is not UTF-8 CSV: save it as CSV UTF-8") from None
    names = [_column_name(cell) for cell in rows[0][1]]
    for column in _COLUMNS:
        if names.count(column) > 1 or (column in _COLUMNS[:2] and column not in names):
            raise RnasiftError(
                f"sample sheet {path}, line {header + 1}: it needs exactly one column {column!r}; "
                "the header is sample,file and optionally kind,format"
            )
        if column not in names and (near := difflib.get_close_matches(column, names, 1, cutoff=0.8)):
            raise RnasiftError(f"sample sheet {path}, line {header + 1}: did you mean {column!r} for {near[0]!r}?")

    samples: dict[str, Sample] = {}
    for number, cells in rows[1:]:
        if not any(cells) or cells[0].startswith("#") or cells == rows[0][1]:
            continue
        where = f"sample sheet {path}, line {number}"
        if any(cells[len(names) :]):
            raise RnasiftError(f"{where}: more fields than the header has; put quotes round a path with {separator!r}")
        row = dict.fromkeys(_COLUMNS, "") | dict(zip(names, cells, strict=False))
        name = _checked_name(unicodedata.normalize("NFC", row["sample"]), where)
        if name.casefold() in samples:
            raise RnasiftError(f"{where}: sample {name!r} is listed twice; names must differ by more than case")
        if not row["file"]:
            raise RnasiftError(f"{where}: the file column is empty; give the sample's file")
        samples[name.casefold()] = Sample(
            name,
            row["file"],
            _checked_kind(_optional(row["kind"]) or kind, f"{where}: kind"),
            _optional(row["format"]) or format,
            row["file"],
            is_listed=True,
        )
    if not samples:
        raise RnasiftError(f"sample sheet {path} lists no samples: add a row for each under the header")
    return list(samples.values())


def _optional(cell: str) -> str | None:
    return None if cell.upper() in ("", "NA") else cell


def _checked_name(name: str, where: str) -> str:
    if not _SAFE_NAME.fullmatch(name) or len(name.encode()) > _NAME_LENGTH:
        raise RnasiftError(
            f"{where}: {name!r} cannot name a sample's folder; use up to {_NAME_LENGTH} letters, digits, "
            "spaces and _ . + -, starting with a letter or digit"
        )
    if name.casefold() in _RESERVED:
        raise RnasiftError(f"{where}: the results folder has its own {name!r}; give the sample another name")
    return name


def _checked_kind(kind: str | None, description: str) -> str | None:
    if kind and kind.lower() not in KINDS:
        raise RnasiftError(f"{description} is {kind!r}: choose linear or circle")
    return kind.lower() if kind else None


def _locate(sample: Sample, sheet: Path) -> Path:
    where = f"sample sheet {sheet}, sample {sample.name}: {sample.file}"
    if _URI.match(sample.file):
        raise RnasiftError(f"{where} is remote: download it, or run the Nextflow pipeline, which fetches such files")
    path = Path.home() / sample.file[2:] if sample.file.startswith("~/") else Path(sample.file)
    if (sheet.parent / path).exists():
        path = sheet.parent / path
    require_file(path, where)
    return path.absolute()


def column_samples(sample: Sample, headings: Sequence[str]) -> list[str]:
    """The names of a count matrix's samples. A sheet's name for the file leads them, as other files may share them."""
    if len(headings) < 2:
        return [sample.name]
    lead = f"{sample.name}." * sample.is_listed
    return [_folder_name(lead + heading) for heading in headings]


def require_distinct(samples: Iterable[tuple[str, str]]) -> list[str]:
    """The names, of pairs of a sample's name and its file."""
    names: dict[str, str] = {}
    for name, file in samples:
        if name.casefold() in names:
            raise RnasiftError(f"{file}: two samples would be named {name!r}; give each column its own heading")
        names[name.casefold()] = name
    return list(names.values())


def _name_after(path: Path) -> str:
    return _folder_name(_SUFFIXES.sub("", path.name))


def _folder_name(text: str) -> str:
    stem = re.sub(r"[^\w.+-]+", "_", unicodedata.normalize("NFC", text))
    name = stem.encode()[:_NAME_LENGTH].decode(errors="ignore").lstrip(".+-").rstrip("._") or "sample"
    return f"{name}_sample" if name.casefold() in _RESERVED else name
