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
            self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()
            self.wfile.write(self.server.replies.pop(0) if self.server.replies else BODY)

        def log_message(self, *_):
            pass

    monkeypatch.setenv("SEMGAUGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("time.sleep", lambda _: None)  # between retries
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        running.replies, running.requests = [], 0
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
