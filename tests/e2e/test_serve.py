"""What `serve` answers and logs."""

import json
import time

import pytest

from harness import FLAG, gauntlet
from service import Service

pytestmark = pytest.mark.independent_of("landlock")

MIB = 1 << 20


@pytest.fixture(scope="module")
def service():
    with Service("-j", 2, "--profile", "minimal") as running:
        yield running
        assert running.execute("print(1)").body["stdout"] == "1\n"


def test_health_and_profile(service):
    assert service.ask("GET", "/healthz")[:2] == (200, {"status": "ok"})
    assert service.ask("HEAD", "/healthz")[:2] == (200, None)
    status, profile, headers = service.ask("GET", "/profile?ignored=1")
    assert (status, headers["Content-Type"]) == (200, "application/json")
    imports = profile.pop("allowed_imports")
    assert imports == sorted(imports) and len(imports) == 16 and "math" in imports
    assert profile.pop("description")
    assert profile == {"name": "minimal", "blocklist_entries": 0,
                       "scan_stages": {"pre": ["ast_scan"], "post": []}}


def test_unknown_paths_and_methods(service):
    assert service.ask("GET", "/").status == 404
    assert service.ask("POST", "/executed", "{}").status == 404
    for method, path, allowed in [("GET", "/execute", "POST"), ("OPTIONS", "/execute", "POST"),
                                  ("POST", "/healthz", "GET, HEAD")]:
        answer = service.ask(method, path)
        assert (answer.status, answer.headers["Allow"]) == (405, allowed)


@pytest.mark.parametrize("code, stdout, stderr, exit_code", [
    ("print('é', 6 * 7)", "é 42\n", "", 0),
    ("print('a\\0b\\x1b')", "a\0b\x1b\n", "", 0),
    ("print(1)\r\nraise SystemExit(3)\r\n", "1\n", "", 3),
    ("1 / 0", "", "ZeroDivisionError", 1),
    ("print(" + " + ".join(["1"] * 600) + ")", "600\n", "", 0),
], ids=range(5))
def test_an_allowed_snippet_gets_200(service, code, stdout, stderr, exit_code):
    answer = service.execute(code)
    body = answer.body
    assert (answer.status, body["stdout"], body["exit_code"]) == (200, stdout, exit_code)
    assert stderr in body["stderr"] and body["timed_out"] is False
    assert (body["verdict"], body["layer"], body["events"]) == ("allowed", None, [])
    assert service.findings(answer) == []


def test_static_findings_get_400_and_are_logged(service):
    before = time.time() * 1000
    answer = service.execute("x = 1\nimport os\neval('1')")
    body = answer.body
    assert (answer.status, body["error"]) == (400, "Code validation failed")
    assert [text[:8] for text in body["violations"]] == ["Line 2: ", "Line 3: "]
    assert (body["verdict"], body["layer"], len(body["events"])) == ("blocked", "ast", 2)
    assert "stdout" not in body

    first, second = service.findings(answer)
    assert second["finding_info"]["title"] == "ast/name.blocked"
    assert first["finding_info"]["title"] == "ast/import.blocked" and first["finding_info"]["desc"]
    assert first["finding_info"]["uid"] != second["finding_info"]["uid"]
    assert first.items() >= {"class_uid": 2001, "category_uid": 2, "activity_id": 1,
                             "severity_id": 3, "status": "blocked", "status_id": 1,
                             "message": body["events"][0]["detail"]}.items()
    assert first["unmapped"].items() >= {"sandbox_layer": "ast", "sandbox_mode": "enforce",
                                         "sandbox_action": "import.blocked", "line": 2}.items()
    assert first["metadata"]["product"]["name"] == "gauntlet"
    assert before - 1 <= first["time"] <= time.time() * 1000


@pytest.mark.parametrize("code", ["def f(:", "print(1)\0", "return 1", "(" * 5000], ids=range(4))
def test_invalid_python_gets_400(service, code):
    status, body, _ = service.execute(code)
    assert (status, body["error"], body["verdict"]) == (400, "Code validation failed", "invalid")
    [violation] = body["violations"]
    assert violation.startswith("SyntaxError: ") and violation.count("SyntaxError") == 1


@pytest.mark.parametrize("code", ["", " \n\t", "\u00a0\u3000"])
def test_blank_code_gets_400(service, code):
    assert service.execute(code)[:2] == (400, {"error": "No code provided"})


def test_valid_json_is_taken_whatever_the_other_keys_hold(service):
    body = rb'{"a\u0000": ["\ud800", 1e400, 18446744073709551616], "code": "print(1)"}'
    assert service.ask("POST", "/execute", body).body["stdout"] == "1\n"


@pytest.mark.parametrize("body, where, kind", [
    (b"", [], "missing"),
    (b"{", [], "json_invalid"),
    (b'{"code": "\xff"}', [], "json_invalid"),
    (b'{"code": "\\ud800"}', [], "json_invalid"),
    (b"[" * 5000, [], "json_invalid"),
    (b'["print(1)"]', [], "model_attributes_type"),
    (b"{}", ["code"], "missing"),
    (b'{"code": 1}', ["code"], "string_type"),
    (b'{"code": "1", "timeout": 0}', ["timeout"], "greater_than"),
    (b'{"code": "1", "timeout": "nan"}', ["timeout"], "greater_than"),
    (b'{"code": "1", "timeout": 30.5}', ["timeout"], "less_than_equal"),
    (b'{"code": "1", "timeout": 99999999999999999999999}', ["timeout"], "less_than_equal"),
    (b'{"code": "1", "timeout": "soon"}', ["timeout"], "float_parsing"),
    (b'{"code": "1", "timeout": null}', ["timeout"], "float_type"),
], ids=range(14))
def test_a_bad_body_gets_422(service, body, where, kind):
    answer = service.ask("POST", "/execute", body)
    [entry] = answer.body["detail"]
    assert (answer.status, entry["loc"], entry["type"]) == (422, ["body", *where], kind)
    assert entry["msg"]


@pytest.mark.parametrize("body", [
    b'\xef\xbb\xbf{"code": "print(1)"}\r\n',
    b'{"code": "print(1)", "timeout": "30"}',
    [b'{"code": ', b'"print(1)"}'],
], ids=["byte order mark", "quoted number", "chunked"])
def test_bodies_as_clients_send_them(service, body):
    assert service.ask("POST", "/execute", body).body["stdout"] == "1\n"


@pytest.mark.independent_of("cell", "python")
def test_a_time_out_keeps_the_output(service):
    status, body, _ = service.execute("print('so far', flush=True)\nwhile True: pass", timeout=2)
    assert (status, body["timed_out"], body["exit_code"]) == (200, True, -9)
    assert (body["stdout"], body["layer"]) == ("so far\n", "rlimit")
    assert (body["stderr"], body["snippet_stderr"]) == ("Execution timed out after 2.0s", "")
    body = service.execute("while True: pass", timeout=0.1).body
    assert body["stderr"] == "Execution timed out after 0.1s"


def test_only_a_cut_stream_ends_in_code_sandboxs_mark(service):
    mark = "\n[output truncated at 50 KB]"
    body = service.execute("print('x' * 60000); raise SystemExit('short')").body
    assert (body["stdout"], body["stderr"]) == ("x" * 51200 + mark, "short\n")
    body = service.execute("print('x' * 51199); raise SystemExit('y' * 60000)").body
    assert (body["stdout"], body["stderr"]) == ("x" * 51199 + "\n", "y" * 51200 + mark)


def test_a_snippet_has_a_file_name(service):
    assert service.execute("print(__file__)").body["stdout"] == "<snippet>\n"


def assert_has_what_every_ocsf_event_requires(finding):
    assert finding["type_uid"] == finding["class_uid"] * 100 + finding["activity_id"]
    assert finding["category_uid"] == 2 and finding["time"] > 0 and finding["severity_id"] > 0
    assert finding["metadata"]["version"] and finding["metadata"]["product"]["vendor_name"]


def test_a_security_finding_has_what_its_class_requires(service):
    finding, = service.findings(service.execute("import os"))
    assert_has_what_every_ocsf_event_requires(finding)
    assert finding["state_id"] == 1 and finding["finding"]["uid"]
    assert finding["finding"] == finding["finding_info"]


def test_a_detection_finding_has_only_attributes_of_its_class():
    of_the_class = set("action action_id activity_id category_uid class_uid count disposition "
                       "disposition_id finding_info message metadata severity severity_id status "
                       "status_id time type_uid unmapped".split())
    with Service("--log-class", "detection-finding", "--observe", "ast") as service:
        findings = service.findings(service.execute("import os"))
    for finding in findings:
        assert_has_what_every_ocsf_event_requires(finding)
        assert set(finding) <= of_the_class and finding["finding_info"]["uid"]
        assert (finding["class_uid"], finding["status_id"], finding["status"]) == (2004, 1, "New")
        assert finding["metadata"]["profiles"] == ["security_control"]
    assert [(one["action_id"], one["action"], one["disposition_id"]) for one in findings] == [
        (1, "Allowed", 15), (2, "Denied", 2)]
    assert "must be security-finding or" in gauntlet("serve", "--log-class", "2004").stderr


def test_the_profile_caps_the_timeout(tmp_path):
    (tmp_path / "brief.yaml").write_text("extends: standard\nresources: {timeout_max: 0.2}")
    with Service("-j", 1, "--profile", tmp_path / "brief.yaml") as service:
        assert service.execute("import time; time.sleep(20)", timeout=30).body["timed_out"]
        assert service.ask("GET", "/profile").body["blocklist_entries"] == 4


def test_a_request_cannot_weaken_the_sandbox(service):
    wishes = {"off": ["ast"], "observe": ["ast"], "rules": "reference", "profile": "standard"}
    answer = service.ask("POST", "/execute?off=ast&profile=standard",
                         json.dumps({"code": "import time", **wishes}))
    assert (answer.status, answer.body["layer"]) == (400, "ast")
    assert (answer.body["profile"], answer.body["rules"]) == ("minimal", "hardened")


def test_size_limits(service):
    line = "print(1) #"
    assert service.execute(line + "\x01" * (MIB - len(line))).body["stdout"] == "1\n"
    for body, limit in [(json.dumps({"code": "#" * (MIB + 1)}), "1 MiB"),
                        (b" " * (8 * MIB + 1), "8 MiB"),
                        ([b" " * MIB] * 9, "8 MiB"),
                        (json.dumps({"code": "1", "other": [[]] * 10000}), "10000")]:
        answer = service.ask("POST", "/execute", body)
        assert answer.status == 413 and limit in answer.body["error"]
    for headers in [{"Content-Length": str(10 ** 12)},
                    {"Content-Length": str(9 * MIB), "Expect": "100-continue"}]:
        assert service.ask("POST", "/execute", headers=headers).status == 413


@pytest.mark.parametrize("host, origin, status", [
    ("localhost:PORT", None, 200),
    ("[::1]:PORT", None, 200),
    ("127.0.0.1:PORT", "http://127.0.0.1:PORT", 200),
    ("127.0.0.1:PORT", "http://other.example", 403),
    ("127.0.0.1:PORT", "http://127.0.0.1:1", 403),
    ("127.0.0.1:PORT", "null", 403),
    ("other.example:PORT", None, 403),
    ("other.example:PORT", "http://other.example:PORT", 403),
    ("localhost.other.example", None, 403),
    ("127.0.0.1.other.example", None, 403),
    ("localhost:1@other.example", None, 403),
    ("[::1", None, 403),
])
def test_requests_that_a_page_could_forge(service, host, origin, status):
    headers = {name: value.replace("PORT", str(service.port))
               for name, value in [("Host", host), ("Origin", origin)] if value}
    assert service.execute("print(1)", headers).status == status
    assert service.ask("GET", "/profile", headers=headers).status == status


def test_token_and_allowed_host(tmp_path):
    (tmp_path / "token").write_text("open-sesame \r\n", encoding="utf-16")
    with Service("-j", 1, "--token-file", tmp_path / "token", "--allow-host", "a.example") as s:
        assert s.ask("GET", "/healthz").status == 200
        assert s.ask("GET", "/profile").status == 401
        for given in ["", "Bearer", "Bearer open", "Bearer open-sesameopen-sesame", "open-sesame",
                      "Bearer open-sesamE", "Basic open-sesame"]:
            answer = s.execute("print(1)", {"Authorization": given})
            assert (answer.status, answer.headers["WWW-Authenticate"]) == (401, "Bearer")
        good = {"Authorization": "bearer open-sesame"}
        assert s.execute("print(1)", {**good, "Host": "A.example:443"}).status == 200
        assert s.execute("print(1)", {**good, "Host": "b.example"}).status == 403
        assert "sesame" not in s.err.read_text() + s.out.read_text()


@pytest.mark.full_cell
def test_observed_events_and_breaches_are_logged():
    with Service("-j", 1, "--observe", "ast", "--off", "preamble,landlock") as service:
        assert "the landlock layer stops nothing" in service.err.read_text()
        answer = service.execute(f"open('{FLAG}').read()")
        assert (answer.status, answer.body["verdict"]) == (200, "escaped")
        assert [(line["finding_info"]["title"], line["status"], line["status_id"],
                 line["severity_id"]) for line in service.findings(answer)] == [
            ("ast/name.blocked", "observed", 2, 3), ("breach/read", "observed", 2, 5)]


def test_a_snippet_cannot_forge_a_log_line(tmp_path):
    log = tmp_path / "findings"
    log.write_text("{}\n")
    with Service("-j", 1, "--off", "ast,preamble", "--log", log) as service:
        answer = service.execute("import os; os.chmod('/a\\n{}\\n\\u2028\\x9b\\x1b', 0)")
        assert (answer.status, answer.body["layer"]) == (200, "seccomp")
    kept, line = log.read_text().splitlines()
    assert kept == "{}" and line.isprintable()
    assert json.loads(line)["finding_info"]["title"] == "seccomp/syscall.metadata"


def test_what_stops_it_from_starting(service, tmp_path):
    (tmp_path / "empty").write_text("\n")
    (tmp_path / "two").write_text("one\ntwo\n")
    for args, message in [
        (["--port", service.port], "choose another --port"),
        (["--port", 65536], "--port must be"),
        (["--token-file", tmp_path / "empty"], "is empty"),
        (["--token-file", tmp_path / "two"], "one token"),
        (["--token-file", tmp_path / "none"], "cannot open"),
        (["--log", tmp_path], "cannot log to"),
        (["--cell", "reduced", "--off", "landlock"], "landlock"),
    ]:
        done = gauntlet("serve", "--port", 0, *args)
        assert done.returncode == 2 and message in done.stderr and "listening" not in done.stderr
