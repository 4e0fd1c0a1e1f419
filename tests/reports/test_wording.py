import pytest

from rnasift.reports import wording
from scored_tables import run_of, table


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (0.000001, "0.0001%"),
        (0.0123, "1.2%"),
        (0.0999, "10%"),
        (0.574, "57%"),
        (0.9999, "99.9%"),
        (1, "100%"),
    ],
)
def test_only_all_or_none_reads_as_such(share, text):
    assert wording.percent(share) == text


def test_sensitivity_is_that_of_the_variants_that_were_used():
    run = run_of(table())
    assert wording.sensitivity(run, [("cp_pcg", "linear.exons")]) == "57%"
    assert wording.sensitivity(run, [("cp_pcg", "linear.exons"), ("cp_pcg", "linear.sequence")]) == "41% to 57%"
    assert wording.sensitivity(run, [("ptrna", None)]) == "93%"
