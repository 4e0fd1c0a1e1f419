import random
from dataclasses import replace
from functools import partial

import pandas
import pytest

import rnasift
from rnasift.core import shards
from rnasift.modes.score import local
from rnasift.scoring.scorer import Scorer
from synthetic import circexplorer2, make_world


@pytest.mark.parametrize("piece_cost", [1, 1e-3])
def test_a_shared_circle_is_scored_once_and_each_sample_gets_what_it_gets_alone(tmp_path, monkeypatch, piece_cost):
    world, rng = make_world(), random.Random(0)
    files = world.write(tmp_path)
    drawn = [[replace(each, reads=rng.randint(1, 99)) for each in rng.choices(world.circles, k=20)] for _ in range(4)]
    paths = [tmp_path / f"s{number}.txt" for number in range(4)]
    for path, circles in zip(paths, drawn, strict=True):
        path.write_text(circexplorer2(circles))
    paths.insert(2, files["transcripts"])
    (tmp_path / "sheet.csv").write_text("sample,file\n" + "".join(f"{path.stem},{path}\n" for path in paths))
    score = partial(rnasift.score, fasta=files["genome"], gtf=files["gtf"], repeats=files["repeats"], cores=1)
    alone = pandas.concat(map(score, paths), ignore_index=True)

    scored, call = [], Scorer.__call__
    monkeypatch.setattr(Scorer, "__call__", lambda self, records: scored.append(len(records)) or call(self, records))
    monkeypatch.setattr(local, "pieces", partial(shards.pieces, cost=piece_cost))
    pandas.testing.assert_frame_equal(score(tmp_path / "sheet.csv"), alone)
    assert sum(scored) == len({each.id for circles in drawn for each in circles}) + len(world.transcripts)
