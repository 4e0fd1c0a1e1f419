import polars as pl
import pytest

from rnasift.core.errors import RnasiftError
from rnasift.families.ptrna.options import PtrnaLabels
from rnasift.training.ptrna import build_dataset
from rnasift.training.ptrna.labelled import complete_tags
from rnasift.training.ptrna.tags import read_tagged
from synthetic_rnas import write_labelled_rnas

BASES = "ACGUUGCAAGGCUUAACCGGAUAUCGCGAUUAGC"


def read_labelled(path):
    return complete_tags(read_tagged(path), path)


def test_near_copies_share_a_split_when_only_classes_are_given(tmp_path):
    rnas = read_labelled(write_labelled_rnas(tmp_path / "rnas.fa", tags=()))
    copies = rnas.group_by(pl.col("id").str.head(-2)).agg(pl.col("split", "cluster").n_unique())
    assert copies.select("split", "cluster").max().row(0) == (1, 1)
    assert rnas.group_by("cluster").agg(pl.col("class").n_unique())["class"].max() == 1
    assert 0.1 < (rnas["split"] == "test").mean() < 0.3


def test_new_families_are_absent_from_training(tmp_path):
    rnas = read_labelled(write_labelled_rnas(tmp_path / "rnas.fa"))
    new = rnas.filter(split="test_new_family")
    assert "snoRNA" in new["class"]
    assert set(new["family"]).isdisjoint(rnas.filter(split="train")["family"])


def test_a_test_rna_with_a_copy_in_training_is_not_tested(tmp_path):
    path = tmp_path / "rnas.fa"
    path.write_text(f">a class=snoRNA split=train\n{BASES}\n>b class=snoRNA split=test\n{BASES}\n")
    assert read_labelled(path)["split"].to_list() == ["train", "train"]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("a CLASS=snorna", "snoRNA"),
        ("a|class=Y-RNA|family=x", "Y_RNA"),
        ('a class="RNase P" family=x', "RNaseP"),
        ("a class=RNase MRP family=x", "RNaseMRP"),
        ("a class=Y RNA from mouse", "Y_RNA"),
        ("a class=snoRNA from mouse", "snoRNA"),
        ("a class = scaRNA;\r", "snoRNA"),
        ("a class=CD_box", "snoRNA"),
        ("a class=H/ACA box", "snoRNA"),
        ("a class=c/d-box_snoRNA", "snoRNA"),
        ("a class=miRNA", "pre-miRNA"),
        ("a class=5S", "5S_rRNA"),
        ("a class=CD", "CD"),
        ("a class=snoRNA_host", "snoRNA_host"),
        ("a subclass=snoRNA class=riboswitch", "riboswitch"),
    ],
)
def test_classes_as_people_type_them(tmp_path, header, expected):
    (tmp_path / "rnas.fa").write_text(f">{header}\n{BASES}\n")
    assert read_labelled(tmp_path / "rnas.fa")["class"].item() == expected


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("a", "record a has no class"),
        ("a class=snoRNA split=dev", "split=dev"),
        ("a class=snoRNA", "too few unrelated"),
    ],
)
def test_unusable_labels_get_one_line(tmp_path, header, message):
    (tmp_path / "rnas.fa").write_text(f">{header}\n{BASES}\n")
    with pytest.raises(RnasiftError, match=f"rnas.fa: .*{message}"):
        build_dataset(PtrnaLabels(rnas=tmp_path / "rnas.fa"), "default")
