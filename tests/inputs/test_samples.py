import gzip

import pytest

from rnasift.core.errors import RnasiftError
from rnasift.inputs.samples import Sample, parse_samples, read_samples

FASTA = ">a\nACGT\n"


@pytest.fixture
def sheet(tmp_path):
    def sheet(text, name="samples.csv"):
        for file in ("a.fa", "b, 'c' $d.fa"):
            (tmp_path / file).write_text(FASTA)
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return sheet


@pytest.mark.parametrize(
    "text",
    [
        "sample,file,kind\n007,a.fa,circle\nNA,\"b, 'c' $d.fa\",\n",
        "\ufeffSample;FILE;Kind\r\n007; a.fa ;Circle\r\n;;\r\nNA;b, 'c' $d.fa;NA\r\n",
        "My samples\n\nkind\tfile\tsample\tnote\ncircle\ta.fa\t007\tx\n# a comment\n\tb, 'c' $d.fa\tNA",
        '"sample","file","kind"\r"007","a.fa","circle"\r"NA","b, \'c\' $d.fa"\r',
    ],
)
def test_a_sheet_reads_alike_however_it_was_saved(sheet, tmp_path, text):
    assert read_samples(sheet(text)) == [
        Sample("007", str(tmp_path / "a.fa"), "circle", None, "a.fa", is_listed=True),
        Sample("NA", str(tmp_path / "b, 'c' $d.fa"), None, None, "b, 'c' $d.fa", is_listed=True),
    ]


def test_options_fill_only_the_blanks_of_a_sheet(sheet):
    samples = read_samples(sheet("sample,file,kind,format\nx,a.fa,linear,fasta\ny,a.fa,,\n"), "circle", "dcc")
    assert [(sample.kind, sample.format) for sample in samples] == [("linear", "fasta"), ("circle", "dcc")]


def test_a_file_is_sought_beside_the_sheet_and_then_in_the_launch_folder(sheet, tmp_path, monkeypatch):
    launch = tmp_path / "launch"
    launch.mkdir()
    monkeypatch.chdir(launch)
    for name in ("a.fa", "c.fa"):
        (launch / name).write_text(FASTA)
    samples = read_samples(sheet("sample,file\nx,a.fa\ny,c.fa\n"))
    assert [sample.file for sample in samples] == [str(tmp_path / "a.fa"), str(launch / "c.fa")]


def test_parsing_leaves_files_as_typed(sheet):
    samples = parse_samples(sheet("sample,file\nx,s3://bucket/a.fa\ny,absent.fa\n"))
    assert [sample.file for sample in samples] == ["s3://bucket/a.fa", "absent.fa"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sample,fasta\nx,a.fa\n", "line 1: it needs exactly one column 'file'"),
        ("sample,file,file\nx,a.fa,a.fa\n", "exactly one column 'file'"),
        ("x,a.fa\n", "has no header"),
        ("sample,file,knd\nx,a.fa,circle\n", "did you mean 'kind' for 'knd'"),
        ("sample,file\n", "lists no samples"),
        ("sample,file\nx,\n", "line 2: the file column is empty"),
        ("sample,file\nx,absent.fa\n", "sample x: absent.fa does not exist"),
        ("sample,file\nx,.\n", "is a folder"),
        ("sample,file\nx,s3://bucket/a.fa\n", "is remote"),
        ("sample,file\nx,a.fa,b\n", "line 2: more fields"),
        ("sample,file\nx,a.fa\n\nX,a.fa\n", "line 4: sample 'X' is listed twice"),
        ("sample,file,kind\nx,a.fa,round\n", "line 2: kind is 'round'"),
        *((f"sample,file\n{name},a.fa\n", "has its own") for name in ("MultiQC", "pipeline_info", "cohort.tsv")),
        *((f"sample,file\n{name},a.fa\n", "cannot name") for name in ("", "..", "a/b", "$(x)", "-x", "=1", "a" * 101)),
    ],
)
def test_a_broken_sheet_is_refused(sheet, text, message):
    with pytest.raises(RnasiftError, match=message):
        read_samples(sheet(text))


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("liver.v2.fa.gz", "liver.v2"),
        ("a b$c.BED", "a_b_c"),
        ("multiqc.fa", "multiqc_sample"),
        ("...fa", "sample"),
        ("Zoe\u0308.fa", "Zo\xeb"),
    ],
)
def test_a_lone_file_names_its_sample(sheet, file, name):
    assert [(sample.name, sample.label) for sample in read_samples(sheet(FASTA, file))] == [(name, file)]


def test_coordinates_saved_as_csv_are_not_a_sheet(sheet):
    assert read_samples(sheet("chrom,start,end,sample\nchr2,10,90,x\n", "calls.csv"))[0].name == "calls"


def test_an_upload_cannot_name_other_files(sheet):
    path = sheet("sample,file\nx,a.fa\n")
    assert [sample.file for sample in read_samples(path, sample_sheet=False)] == [str(path)]


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf \r\n", gzip.compress(b"\n")])
def test_an_empty_input_is_refused(save, content):
    with pytest.raises(RnasiftError, match="is empty"):
        read_samples(save(content))
