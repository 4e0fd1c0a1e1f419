"""The web page's routes."""

import re
import secrets
from io import BytesIO

import polars as pl
from flask import Flask, Response, abort, jsonify, make_response, render_template, request, send_file
from werkzeug.exceptions import HTTPException
from werkzeug.utils import secure_filename

from rnasift import __version__
from rnasift.core import resources
from rnasift.core.errors import RnasiftError
from rnasift.families import CHOICE, CLASSIFIERS, FAMILY_OF, choose_classifiers
from rnasift.models.model_set import ModelSet
from rnasift.reports.markup import ASSETS
from rnasift.results import layout
from rnasift.results.columns import for_spreadsheet
from rnasift.scoring.choice import choose_sets
from rnasift.web.jobs import Busy, Job, Jobs

_COOKIE = "rnasift_visitor"
_LOOPBACK = ("127.0.0.1", "localhost")
_FORM_BYTES = 10_000  # what a request may hold besides the records


def create_app(jobs: Jobs, models: ModelSet, host: str) -> Flask:
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=jobs.limits.bytes + _FORM_BYTES,
        MAX_FORM_MEMORY_SIZE=None,
        # Otherwise another site could point its own name at loopback, and use this server from a visitor's browser.
        TRUSTED_HOSTS=_LOOPBACK if host in _LOOPBACK else None,
    )
    sets = choose_sets({"models": str(models.folder), "species": jobs.species, "classifiers": CHOICE.default})
    questions = {
        name: each.question
        for name, each in CLASSIFIERS.items()
        if FAMILY_OF[name].name in sets and sets[FAMILY_OF[name].name].has(name)
    }
    too_large = f"The input is over the limit of {jobs.limits.megabytes} MB. Use rnasift score on the command line."

    def own_job(token: str, finished: bool = False) -> Job:
        job = jobs.find(token, request.cookies.get(_COOKIE, ""))
        if job is None or (finished and job.state != "done"):
            abort(404, "There is no such result. It may have been deleted, or made in another browser.")
        return job

    @app.get("/")
    def form() -> Response:
        references = [jobs.paths[name].name for name in ("fasta", "gtf", "transcript_fasta") if name in jobs.paths]
        takes_bed = "fasta" in jobs.paths or {"gtf", "transcript_fasta"} <= jobs.paths.keys()
        context = {"models": models, "questions": questions, "references": references, "takes_bed": takes_bed}
        page = render_template("form.html", jobs=jobs, too_large=too_large, version=__version__, **context)
        response = make_response(page)
        response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:; frame-ancestors 'none'"
        if not request.cookies.get(_COOKIE):
            response.set_cookie(_COOKIE, secrets.token_urlsafe(), httponly=True, samesite="Lax")
        return response

    @app.get("/base.css")
    def base_style() -> Response:
        return send_file(ASSETS / "base.css")

    @app.get("/example")
    def example() -> Response:
        return send_file(resources.EXAMPLE / "transcripts.fa", "text/plain")

    @app.post("/jobs")
    def submit() -> tuple[Response, int]:
        # A browser sends this cookie with no other site's form, so no other site can start a job.
        owner = request.cookies.get(_COOKIE) or abort(400, "This page needs cookies. Allow them, and reload it.")
        job = jobs.submit(owner, *_records(), _choices())
        return jsonify(token=job.token), 202

    @app.get("/jobs/<token>")
    def status(token: str) -> Response:
        job = own_job(token)
        return jsonify(state=job.state, message=job.message)

    @app.get("/jobs/<token>/explorer")
    def explorer(token: str) -> Response:
        return send_file(own_job(token, finished=True).result(layout.EXPLORER))

    @app.get("/jobs/<token>/scores")
    def scores(token: str) -> Response:
        path = own_job(token, finished=True).result(layout.SCORES)
        table = for_spreadsheet(pl.read_csv(path, separator="\t", quote_char=None, infer_schema=False, glob=False))
        text = table.write_csv(separator="\t", quote_style="never").encode()
        return send_file(BytesIO(text), "text/tab-separated-values", as_attachment=True, download_name=path.name)

    @app.errorhandler(RnasiftError)
    def refused(error: RnasiftError) -> tuple[Response, int]:
        return jsonify(message=str(error)), 429 if isinstance(error, Busy) else 400

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Response, int]:
        return jsonify(message=too_large if error.code == 413 else error.description), error.code or 500

    @app.after_request
    def keep_private(response: Response) -> Response:
        response.headers.update({"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"})
        return response

    return app


def _records() -> tuple[str, bytes]:
    """The name and content of what was uploaded or pasted."""
    upload, text = request.files.get("file"), request.form.get("text", "")
    if upload and text.strip():
        raise RnasiftError("There is both pasted text and a file. Remove one of them.")
    if upload:
        return secure_filename(upload.filename or "")[-80:].lstrip("._-") or "upload", upload.read()
    if not text.strip():
        raise RnasiftError("Paste some records, choose a file, or load the example.")
    is_bare_sequence = re.fullmatch(r"[A-Za-z\s]+", text)
    return "pasted", (f">sequence\n{text}" if is_bare_sequence else text).encode()


def _choices() -> dict[str, str]:
    """The few parameters that a visitor may set. The library checks their values."""
    chosen = request.form.getlist("classifiers")
    if not chosen:
        raise RnasiftError("Choose at least one question to ask.")
    given = {name: request.form[name] for name in ("kind", "strand") if request.form.get(name)}
    return given | {"classifiers": choose_classifiers(",".join(chosen))}
