"""`review --endpoint`, against a server on loopback that answers as the chat completions API does."""

import json
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from hollowlint.cli import review as command
from hollowlint.review.endpoint import RETRIES

RECORD = Path("hollowlint-review.toml")
KEY = "sk-not-a-real-key"
SMALL = ("--packet-words", "1400")
SOON = {"retry-after-ms": "1"}


def completion(content='{"findings": []}', ending="stop", refusal=None, **fields):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    choices = [{"index": 0, "message": message, "finish_reason": ending}]
    return 200, {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": choices, **fields}, {}


def failure(status, message, code=None, headers=SOON):
    return status, {"error": {"message": message, "type": "error", "param": None, "code": code}}, headers


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "headers": self.headers, **body})
        status, reply, headers = self.server.reply(body["messages"][0]["content"])
        if status:
            data = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(data), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    for name in ("ENDPOINT", "MODEL", "API_KEY"):
        monkeypatch.delenv(f"HOLLOWLINT_{name}", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.reply = [], lambda text: completion()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def send(run, server):
    def review(*arguments):
        server.requests.clear()
        return run("review", "--endpoint", server.url, "--model", "reader", *arguments)

    return review


def texts(server):
    return [request["messages"][0]["content"] for request in server.requests]


def test_it_exports_and_imports_in_one(smithy, server, send, answer, findings, exported):
    server.reply = lambda text: completion(f"```json\n{answer({}, packet=re.search(r'packet (.*)', text)[1])}\n```")
    result = send()
    (request,), (text,) = server.requests, texts(server)
    assert (result.exit_code, request["path"], request["model"]) == (0, "/v1/chat/completions", "reader")
    assert result.stderr.startswith(f"Sending {len(text.split())} words in 1 packet to {server.url} (on this machine)")
    assert "[1/1]" in result.stderr and exported()[0]["text"].startswith(text)
    assert [found["rule"] for found in findings()] == ["review-claim-conflict"]
    assert "Nothing to send" in send().stdout and not server.requests
    assert send("--all").exit_code == 0 and len(server.requests) == 1


def test_a_dry_run_sends_nothing(smithy, server, send):
    result = send("--dry-run")
    assert result.stdout.startswith("Would send") and not server.requests and not RECORD.exists()


def test_packets_go_a_few_at_once(long_book, server, send):
    three = threading.Barrier(3)

    def reply(text):
        if next(count) < 3:
            three.wait(30)
        return completion()

    count, server.reply = iter(range(100)), reply
    assert send(*SMALL).exit_code == 0 and not three.broken


def test_a_later_run_sends_only_what_changed(long_book, write, server, send):
    send(*SMALL)
    whole = len(server.requests)
    write({"03.md": long_book["03.md"] + "\n## Fog\n\nA lantern is no help in fog.\n"})
    send(*SMALL)
    assert 0 < len(server.requests) < whole / 2 and all("no help in fog" in text for text in texts(server))
    assert "Nothing to send" in send(*SMALL).stdout


def test_an_interrupted_run_resumes(long_book, server, send, monkeypatch, exported):
    def interrupt(message):
        if message.startswith("[7/"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(command, "_say", interrupt)
        assert send(*SMALL, "--jobs", "1").exit_code == 130
    before = texts(server)
    assert send(*SMALL).exit_code == 0
    assert len(before) == 7 and len(set(before + texts(server))) == 7 + len(server.requests) == len(exported(*SMALL))


def test_one_failed_packet_is_the_only_one_sent_again(long_book, server, send):
    replies = iter([*[completion()] * 8, completion("", "length")])
    server.reply = lambda text: next(replies, completion())
    assert send(*SMALL, "--jobs", "1").exit_code == 2
    failed = texts(server)[8]
    assert send(*SMALL).exit_code == 0 and texts(server) == [failed]


def test_a_rate_limit_and_a_passing_error_are_waited_out(smithy, server, send):
    replies = iter([failure(429, "Slow down.", "rate_limit_exceeded"), failure(503, "Overloaded."), completion()])
    server.reply = lambda text: next(replies)
    assert send().exit_code == 0 and len(server.requests) == 3


@pytest.mark.parametrize(
    ("reply", "reason", "tries"),
    [
        (completion(ending="length"), "cut off", 1),
        (completion(ending="content_filter"), "filter", 1),
        (completion(None, refusal="I can't."), "the model refused", 1),
        (completion(None), "it is empty", 1),
        (completion("All is well!"), "holds no JSON answer", 1),
        (completion('{"packet": "other", "findings": []}'), 'is for packet "other"', 1),
        ((200, {"choices": []}, {}), "not a chat completion", 1),
        ((200, "<html>Welcome</html>", {}), "not a chat completion", 1),
        (failure(400, "The maximum context length is 512.", "context_length_exceeded"), "--packet-words", 1),
        (failure(429, "Slow down.", "rate_limit_exceeded"), "answered 429: Slow down.", RETRIES + 1),
        (failure(500, "Oops."), "answered 500", RETRIES + 1),
    ],
)
def test_a_bad_reply_leaves_its_packet_unreviewed_and_loses_nothing(
    smithy, server, send, imported, answer, reply, reason, tries
):
    imported(answer({}))
    kept, server.reply = RECORD.read_bytes(), lambda text: reply
    result = send()
    assert result.exit_code and reason in result.stderr and "Still unreviewed: 1 packet" in result.stderr
    assert (RECORD.read_bytes(), len(server.requests)) == (kept, tries)


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (failure(401, "Incorrect API key.", "invalid_api_key"), "HOLLOWLINT_API_KEY"),
        (failure(404, "No such model.", "model_not_found"), "check --model"),
        (failure(429, "Out of credit.", "insufficient_quota"), "Out of credit."),
        ((307, "", {"Location": "/elsewhere"}), "redirects"),
    ],
)
def test_a_fault_that_every_packet_would_meet_stops_the_run(long_book, server, send, reply, advice):
    server.reply = lambda text: reply
    result = send(*SMALL, "--jobs", "1")
    assert result.exit_code == 2 and advice in result.stderr and len(set(texts(server))) == 1
    assert {request["path"] for request in server.requests} == {"/v1/chat/completions"}


def test_a_server_that_silently_drops_part_of_a_packet_has_not_reviewed_it(long_book, server, send):
    server.reply = lambda text: completion(usage={"prompt_tokens": 2048})
    assert "read only 2,048 tokens" in send().stderr and not RECORD.exists()
    assert send(*SMALL).exit_code == 0


def test_a_server_that_hangs_up_or_never_replies(smithy, server, send, monkeypatch):
    monkeypatch.setattr("hollowlint.review.endpoint.RETRIES", 0)
    server.reply = lambda text: (0, "", {})
    assert "the connection failed" in send().stderr
    done = threading.Event()
    server.reply = lambda text: (done.wait(30) and 0, "", {})
    result = send("--timeout", "1")
    done.set()
    assert "no reply came in time" in result.stderr and not RECORD.exists()


def test_the_key_is_sent_but_never_shown_or_stored(smithy, server, send, answer, monkeypatch, book_cache):
    monkeypatch.setenv("HOLLOWLINT_API_KEY", f"{KEY}\n")
    for reply in (failure(401, f"Incorrect API key: {KEY}"), completion(answer({"message": f"Your key is {KEY}."}))):
        server.reply = lambda text, reply=reply: reply
        output = send().output
        assert server.requests[0]["headers"]["Authorization"] == f"Bearer {KEY}"
        assert "[key]" in output and KEY not in output
    files = [file for folder in (Path(), book_cache.parent) for file in folder.rglob("*") if file.is_file()]
    assert RECORD in files and not any(KEY.encode() in file.read_bytes() for file in files)


def test_what_is_set_for_openai_or_a_proxy_does_not_apply_to_a_local_server(smithy, server, send, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Team: {KEY}")
    monkeypatch.setenv("http_proxy", server.url.removesuffix("/v1"))  # a proxy is asked for the whole address
    monkeypatch.setenv("no_proxy", "")
    assert send().exit_code == 0
    assert KEY not in str(server.requests[0]["headers"]) and server.requests[0]["path"] == "/v1/chat/completions"


def test_the_endpoint_comes_from_the_user_alone(smithy, write, server, run, monkeypatch):
    write({".env": f"HOLLOWLINT_ENDPOINT={server.url}\nHOLLOWLINT_MODEL=reader\n"})
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert run("review", "--model", "reader").exit_code == 2
    monkeypatch.setenv("HOLLOWLINT_ENDPOINT", server.url)
    monkeypatch.setenv("HOLLOWLINT_MODEL", "reader")
    assert run("review", "--export", "packets").exit_code == run("check").exit_code == 0 and not server.requests
    assert run("review").exit_code == 0 and len(server.requests) == 1


@pytest.mark.parametrize("form", ["{host}/v1", "http://me:secret@{host}/v1", "http://{host}/v1?key=secret"])
def test_an_odd_address_is_refused_without_being_shown(smithy, server, run, form):
    result = run("review", "--endpoint", form.format(host=f"127.0.0.1:{server.server_port}"), "--model", "reader")
    assert result.exit_code == 2 and "secret" not in result.output and not server.requests


def test_all_but_sending_works_without_the_client(smithy, server, answer, tmp_path):
    def without_client(*arguments):
        program = "import sys; sys.modules['openai'] = None; from hollowlint.cli import main; main()"
        line = [sys.executable, "-c", program, "review", "--no-cache", *arguments]
        return subprocess.run(line, input=answer({}), capture_output=True, text=True)

    assert without_client("--import", "-").returncode == 0
    result = without_client("--endpoint", server.url, "--model", "reader")
    assert result.returncode == 2 and "hollowlint[review]" in result.stderr
