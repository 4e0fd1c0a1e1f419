import gzip
import time
from contextlib import ExitStack
from io import BytesIO

import pytest

import rnasift.api
from rnasift.core import resources
from rnasift.families import CLASSIFIERS
from rnasift.scoring.choice import named_set
from rnasift.web.app import create_app
from rnasift.web.jobs import Jobs, Limits

FASTA = ">mine\n" + "ACGGTCATTGCA" * 20 + "\n"


@pytest.fixture
def start():
    """Starts an application, and returns a way to make visitors who have opened its form."""
    with ExitStack() as stack:

        def start_app(paths=(), **limits):
            models = named_set("default")
            jobs = stack.enter_context(Jobs({"models": models.folder, **dict(paths)}, "human", Limits(**limits)))
            app = create_app(jobs, models, "127.0.0.1")

            def visitor():
                client = app.test_client()
                assert client.get("/").status_code == 200
                return client

            return visitor

        yield start_app


def send(client, **fields):
    return client.post("/jobs", data={"classifiers": list(CLASSIFIERS), **fields})


def finish(client, response):
    url = f"/jobs/{response.json['token']}"
    while (job := client.get(url).json)["state"] in ("waiting", "running"):
        time.sleep(0.05)
    return url, job


def test_an_upload_gives_the_librarys_table_with_formulas_kept_as_text(start, tmp_path):
    fasta = tmp_path / "my_rnas.fa"
    fasta.write_text(FASTA + FASTA.replace("mine", "=1+1"))
    rnasift.api.run(fasta, tmp_path, cores=1, kind="circle")
    client = start()()
    upload = (BytesIO(gzip.compress(fasta.read_bytes())), "../my rnas.fa.gz")
    url, _ = finish(client, send(client, file=upload, kind="circle"))
    assert client.get(f"{url}/scores").text == (tmp_path / "my_rnas/my_rnas.scores.tsv").read_text().replace(
        "\n=", "\n'="
    )
    assert client.get(f"{url}/explorer").text == (tmp_path / "my_rnas/my_rnas.report.html").read_text()


def test_a_pasted_sequence_needs_no_header(start):
    client = start()()
    bare, headed = (finish(client, send(client, text=text))[0] for text in (FASTA.removeprefix(">mine\n"), FASTA))
    assert client.get(f"{bare}/scores").text == client.get(f"{headed}/scores").text.replace("mine", "sequence")


def test_results_belong_to_one_visitor(start):
    visitor = start()
    owner, other = visitor(), visitor()
    url, _ = finish(owner, send(owner, text=FASTA))
    for path in (url, f"{url}/explorer", f"{url}/scores"):
        assert [client.get(path).status_code for client in (owner, other, owner.application.test_client())] == [
            200,
            404,
            404,
        ]


def test_other_sites_cannot_use_the_server(start):
    client = start()()
    assert send(client.application.test_client(), text=FASTA).status_code == 400
    assert client.get("/", headers={"Host": "elsewhere.invalid"}).status_code == 400


def test_pasted_text_is_never_a_sample_sheet(start, tmp_path):
    (tmp_path / "private.fa").write_text(FASTA)
    client = start()()
    _, job = finish(client, send(client, text=f"sample,file\ns,{tmp_path / 'private.fa'}\n"))
    assert job["state"] == "failed"
    assert "pasted" in job["message"]


def test_bed_is_read_against_the_servers_genome_whose_folder_stays_private(start, tmp_path):
    (tmp_path / "genome.fa").write_text(FASTA.replace("mine", "chr2"))
    client = start({"fasta": tmp_path / "genome.fa"})()
    url, _ = finish(client, send(client, text="2\t10\t200\tpiece\t0\t+\n"))
    assert "\npiece\tlinear\t190\tok\t" in client.get(f"{url}/scores").text
    _, failed = finish(client, send(client, text="chr5\t10\t200\tpiece\t0\t+\n"))
    assert "chr5" in failed["message"]
    for text in (failed["message"], client.get("/").text, client.get(f"{url}/explorer").text):
        assert str(tmp_path) not in text
        assert str(resources.MODELS) not in text
        assert "rnasift-web-" not in text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": " \n"}, "Paste some records"),
        ({"text": FASTA, "classifiers": []}, "at least one question"),
        ({"text": FASTA, "classifiers": "trna"}, "no classifier 'trna'"),
        ({"text": FASTA, "file": (BytesIO(b">a\nACGT"), "a.fa")}, "both pasted text and a file"),
        ({"text": FASTA * 5000}, "over the limit of 1 MB"),
    ],
)
def test_a_faulty_form_is_refused_at_once(start, fields, message):
    assert message in send(start(megabytes=1)(), **fields).json["message"]


def test_the_size_limit_applies_to_the_unpacked_file(start):
    client = start(megabytes=1)()
    _, job = finish(client, send(client, file=(BytesIO(gzip.compress(FASTA.encode() * 5000)), "big.fa.gz")))
    assert "unpacks to more than the limit of 1 MB" in job["message"]


def test_a_job_is_stopped_at_the_time_limit(start):
    client = start(seconds=0.01)()
    url, job = finish(client, send(client, text=FASTA))
    assert "stopped at the limit of 0.01 seconds" in job["message"]
    assert client.get(f"{url}/scores").status_code == 404


def test_the_server_answers_while_it_works_and_bounds_its_queue(start):
    visitor = start(running=1, unfinished=2)
    first, second, third = visitor(), visitor(), visitor()
    assert send(first, text=FASTA * 20_000).status_code == 202
    assert "Your last job" in send(first, text=FASTA).json["message"]
    assert second.get(f"/jobs/{send(second, text=FASTA).json['token']}").json["state"] == "waiting"
    assert send(third, text=FASTA).status_code == 429


def test_old_results_are_deleted(start, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    client = start(seconds=0.01, kept=1)()
    first, _ = finish(client, send(client, text=FASTA))
    finish(client, send(client, text=FASTA))
    assert client.get(first).status_code == 404
    assert len(list(tmp_path.rglob("pasted"))) == 1
