import pytest
import trustme
from support.ferry import Ferry
from support.web import LOGIN_PAGE, Answer, dead_url, serve  # noqa: F401

from pytest_spancheck.cli.main import main

# ruff: noqa: F811

FARE = "An adult single ticket costs 14 crowns on weekdays."
CHUNK = {"doc": "fares.md", "text": FARE}


@pytest.fixture
def project(pytester):
    return Ferry(pytester)


@pytest.fixture
def doctor(project, capsys):
    def run(target=None):
        code = main(["doctor", *(["--target", target] if target else [])])
        return code, "".join(capsys.readouterr())

    return run


def rows(text):
    return dict(line.split(maxsplit=1) for line in text.splitlines() if line)


def test_a_target_that_gives_everything_supports_every_check_after_one_question(doctor, project):
    code, text = doctor()
    assert code == 0
    assert rows(text)["corpus"] == "2 documents; 2 of the 2 chunks retrieved found in them"
    assert "no:" not in text
    assert rows(text)["pii"] == "yes (switched off)"
    assert project.asked == ["What does a ticket cost?"]


@pytest.mark.parametrize(
    ("reply", "unsupported"),
    [
        ({"answer": FARE}, "retrieval verbatim source_scoped supported grounded sources"),
        ({"answer": FARE, "sources": ["fares.md"]}, "retrieval verbatim grounded"),
        ({"answer": f"{FARE} [1]", "sources": [CHUNK]}, "verbatim"),
        ({"answer": FARE, "chunks": [FARE], "citations": [FARE]}, "source_scoped sources"),
        ({"chunks": [CHUNK]}, "verbatim source_scoped supported grounded abstention answer pii"),
    ],
)
def test_it_says_which_checks_a_reply_gives_no_means_for(doctor, serve, reply, unsupported):
    code, text = doctor(serve(reply).url)
    assert code == 0
    assert [name for name, said in rows(text).items() if said.startswith("no:")] == unsupported.split()


def test_it_counts_the_cases_that_cannot_pass_and_prints_the_way_out(doctor, serve):
    _, text = doctor(serve({"answer": FARE}).url)
    assert rows(text)["retrieval"].endswith("so 3 cases will fail")
    assert "checks = { retrieval = false }" in text


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Answer({"detail": "bad key"}, 401), "credentials were refused"),
        (Answer(LOGIN_PAGE), "login page"),
        (Answer({"detail": "Not Found"}, 404), "Check the URL's path"),
        (Answer("out of memory", 500), "out of memory"),
        ({"output": FARE}, "has the keys output"),
        ({"answer": "I don't know.", "chunks": []}, "its index is empty"),
        (
            {"answer": "Boil.", "chunks": [{"doc": "kettle.md", "text": "Descale the kettle monthly."}]},
            "(kettle.md)",
        ),
    ],
)
def test_a_fault_is_one_line_and_exit_3(doctor, serve, reply, cause):
    code, text = doctor(serve(reply).url)
    assert (code, text.count("\n")) == (3, 1)
    assert cause in text


def test_a_server_that_is_down_is_named(doctor, project, dead_url):
    project.settings(f'[targets.down]\nurl = "{dead_url}"\nretries = 0\n')
    code, text = doctor("down")
    assert code == 3
    assert "connection refused" in text


def test_a_private_ca_is_a_fault_until_its_bundle_is_set(doctor, project, serve):
    ca = trustme.CA()
    server = serve({"answer": FARE, "chunks": [CHUNK]}, certificate=ca.issue_cert("127.0.0.1"))
    code, text = doctor(server.url)
    assert code == 3
    assert "`ca_bundle`" in text
    ca.cert_pem.write_to_path(project.path / "ca.pem")
    project.settings('[targets.http]\nca_bundle = "ca.pem"\n')
    assert doctor(server.url)[0] == 0


def test_a_callable_that_hangs_times_out(doctor, project):
    project.settings("timeout = 0.3\n")
    project.script({"ticket": "hang"})
    code, text = doctor()
    assert code == 3
    assert "timed out" in text


def test_with_no_cases_an_empty_reply_is_no_proof_of_an_empty_index(doctor, project):
    (project.path / "cases/ferry.yaml").unlink()
    code, text = doctor()
    assert code == 0
    assert rows(text)["cases"].startswith("none yet")


def test_a_case_files_own_corpus_is_the_one_that_bm25_searches(doctor, project):
    project.write("spancheck.toml", "")
    project.edit("cases/ferry.yaml", "defaults:", "corpus: ../docs\ndefaults:")
    assert doctor("bm25")[0] == 0


def test_an_invalid_case_file_is_exit_2_and_asks_nothing(doctor, project):
    project.edit("cases/ferry.yaml", "question: Do", "questoin: Do")
    assert doctor()[0] == 2
    assert project.asked == []


@pytest.mark.parametrize(
    ("settings", "target", "advice"),
    [
        ("", None, "Pass --target or"),
        ("[targets.mine]\ncallable = 'app:ask'", "mine", "'mine' needs a `url` or a `kind`"),
        (
            "[targets.mine]\nkind = 'callable'\n[targets.other]",
            "mine",
            "anythingllm, a URL, or module:callable",
        ),
        ("", "rag.py:ask", "Write 'rag:ask'"),
    ],
)
def test_a_target_that_is_wrongly_named_is_told_what_to_type(pytester, capsys, settings, target, advice):
    (pytester.path / "spancheck.toml").write_text(settings)
    assert main(["doctor", *(["--target", target] if target else [])]) == 4
    assert advice in capsys.readouterr().err
