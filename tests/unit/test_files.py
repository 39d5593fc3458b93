"""Downloads from a server on loopback, and writing results."""

import gzip
import hashlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest

from semgauge import InputError
from semgauge.io import files
from semgauge.io.download import Remote, fetch
from semgauge.io.results import as_tsv, read_result, write_table

BODY = b"an ontology\n" * 1000
CHECKSUM = f"sha256:{hashlib.sha256(BODY).hexdigest()}"


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Sends each of `replies` in turn, and then the right body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests += 1
            self.send_response(200)
            for name, value in {"Content-Length": len(BODY), **self.server.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(self.server.replies.pop(0) if self.server.replies else BODY)

        def log_message(self, *_):
            pass

    monkeypatch.setenv("SEMGAUGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("time.sleep", lambda _: None)  # between retries
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.replies, running.requests, running.headers = [], 0, {}
        running.remote = Remote("o.owl", f"http://127.0.0.1:{running.server_port}/o.owl", CHECKSUM)
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def test_a_download_is_cached_and_fetched_again_once_damaged(server, tmp_path):
    fetch(server.remote, tmp_path / "first")
    fetch(server.remote, tmp_path / "second")
    assert server.requests == 1
    next((tmp_path / "cache/downloads").iterdir()).write_bytes(b"damaged")
    fetch(server.remote, tmp_path / "third")
    assert (server.requests, (tmp_path / "third").read_bytes()) == (2, BODY)


@pytest.mark.parametrize("checksum", [CHECKSUM, None])
def test_a_cut_off_body_is_retried(server, tmp_path, checksum):
    server.replies = [BODY[:100]]
    fetch(Remote("o.owl", server.remote.url, checksum), tmp_path / "o.owl")
    assert (server.requests, (tmp_path / "o.owl").read_bytes()) == (2, BODY)


@pytest.mark.parametrize("reply", [BODY[:100], BODY.upper()], ids=["cut off", "wrong checksum"])
def test_a_lasting_fault_leaves_no_file(server, tmp_path, reply):
    server.replies = [reply] * 3
    with pytest.raises(InputError, match=r"Could not download o\.owl"):
        fetch(server.remote, tmp_path / "o.owl")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_file_with_no_checksum_is_not_kept_for_good(server, tmp_path):
    remote, target = Remote("o.owl", server.remote.url), tmp_path / "o.owl"
    server.replies = [BODY.upper()]
    fetch(remote, target)
    fetch(remote, target)
    assert target.read_bytes() == BODY
    server.replies = [b"<!DOCTYPE html>".ljust(len(BODY))] * 6
    fetch(remote, target)  # from the cache
    assert target.read_bytes() == BODY
    with pytest.raises(InputError, match="web page"):
        fetch(Remote("other.owl", f"{remote.url}2"), target)


@pytest.mark.parametrize("name", ["o.owl", "o.owl.gz"])
def test_gzip_content_encoding_gives_the_published_bytes(server, tmp_path, name):
    packed = gzip.compress(BODY)
    server.replies = [packed]
    server.headers = {"Content-Length": len(packed), "Content-Encoding": "gzip"}
    fetch(Remote(name, server.remote.url), tmp_path / name)
    assert (tmp_path / name).read_bytes() == (packed if name.endswith(".gz") else BODY)


def test_a_tls_failure_is_not_called_no_connection(server, tmp_path):
    with pytest.raises(InputError, match="certificate or TLS"):
        fetch(Remote("o.owl", server.remote.url.replace("http", "https")), tmp_path / "o.owl")


@pytest.mark.parametrize(
    ("saved_as", "content"),
    [("corpus-abc.tar", BODY), ("abc.tar.gz", gzip.compress(BODY))],
    ids=["by a browser", "gzipped"],
)
def test_the_mirror_may_hold_a_file_as_people_save_it(server, write, tmp_path, saved_as, content):
    write(f"mirror/{saved_as}", content)
    url = server.remote.url.replace("o.owl", "someone/corpus/archive/abc.tar")
    fetch(Remote("abc.tar", url, CHECKSUM), tmp_path / "abc.tar", tmp_path / "mirror")
    assert (server.requests, (tmp_path / "abc.tar").read_bytes()) == (0, BODY)


def test_the_mirror_is_searched_by_name_and_checksum_first(server, write, tmp_path):
    write("mirror/a/o.owl", "another release")
    write("mirror/b/deeper/o.owl", BODY)
    fetch(server.remote, tmp_path / "o.owl", tmp_path / "mirror")
    assert (server.requests, (tmp_path / "o.owl").read_bytes()) == (0, BODY)


def test_without_a_connection_the_error_names_the_ways_out(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/o.owl"
        with pytest.raises(InputError, match=f"o.owl from {url}.*SEMGAUGE_MIRROR.*local path"):
            fetch(Remote("o.owl", url, CHECKSUM), tmp_path / "o.owl")


def test_a_failed_write_leaves_the_old_result(write, tmp_path):
    target = write("result.tsv", "old")
    with pytest.raises(OSError, match="disk full"), files.atomic(target) as partial:
        partial.write_text("half")
        raise OSError("disk full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_file_that_unpacks_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 5000)
    with pytest.raises(InputError, match="limit"):
        files.read_content(write("big.gz", gzip.compress(BODY)))


def test_text_stays_text_in_a_spreadsheet_and_is_read_back(tmp_path):
    table = pd.DataFrame({"name": ["=1+1", "-x", "'@y", "a\tb", "null"], "value": -1.5})
    assert as_tsv(table).splitlines()[1:3] == ["'=1+1\t-1.5", "'-x\t-1.5"]
    write_table(tmp_path / "t.tsv", table)
    assert read_result(tmp_path / "t.tsv").equals(table)
