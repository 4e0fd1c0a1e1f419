import re

from rnasift.reports.training import write_training_report

EVALUATION = {
    "classifier": "cp_pcg",
    "variant": "linear.exons",
    "split": "Tested on <chr3>.",
    "negatives": "Both biotypes are pooled.",
    "counts": {"positives": 1200, "negatives": 800},
    "figures": {"AUC": {"value": 0.9012, "low": 0.88, "high": 0.92}},
    "roc": [[0, 0], [0.25, 0.75], [1, 1]],
    "precision_recall": [[0, 1], [1, 0.6]],
    "calibration": [[0.001, 0.0], [0.01, 0.01]],
    "confusion": {"snoRNA": {"snoRNA": 30, "snRNA": 10}, "snRNA": {"snRNA": 7}},
    "importance": {"permutation": {f"feature{n}": n - 1.0 for n in range(30)}, "none": {}},
    "ablation": {"GC and length": 0.731},
}


def report(tmp_path, *evaluations):
    write_training_report(list(evaluations), "My <models>", tmp_path / "report.html")
    return (tmp_path / "report.html").read_text().partition("<body>")[2]


def test_everything_given_is_shown(tmp_path):
    page = report(tmp_path, EVALUATION)
    for words in (
        "My &lt;models&gt;",
        "&lt;chr3&gt;",
        "1,200 positives",
        "0.901",
        "0.880 to 0.920",
        "0.731",
        "are pooled",
    ):
        assert words in page
    assert re.findall(r"feature(\d+)", page) == [str(n) for n in range(29, 17, -1)]
    assert re.findall(r'--share: (\d+)%">(\d+)', page) == [("75", "30"), ("25", "10"), ("0", "0"), ("100", "7")]
    roc, _, calibration = re.findall(r'points="([^"]*)" class="curve"', page)
    assert roc == "54,228 109.0,63.0 274,8"
    assert calibration == "109.0,228.0 164.0,118.0"


def test_every_key_is_optional(tmp_path):
    page = report(tmp_path, {}, *({key: value} for key, value in EVALUATION.items()))
    assert page.count("<section") == len(EVALUATION) + 1
    assert "None" not in page
