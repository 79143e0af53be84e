from pytest_spancheck.model.settings import Settings
from pytest_spancheck.suite.discovery import case_files, load_suite


def project(root, files, **settings):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return Settings(root=root, **settings)


def names(settings):
    return [path.relative_to(settings.root).as_posix() for path in case_files(settings)]


def test_yaml_outside_the_corpus_and_snapshots_is_found(tmp_path):
    others = ["cases/corpus/api.yaml", "cases/__snapshots__/x.yaml", "cases/.hidden.yaml", "other/x.yaml"]
    files = dict.fromkeys(["cases/a.yaml", "cases/deep/B.YML", *others], "")
    assert names(project(tmp_path, files, corpus="cases/corpus")) == ["cases/a.yaml", "cases/deep/B.YML"]


def test_a_files_own_corpus_holds_no_cases(tmp_path):
    files = {
        "cases/z/a.yaml": "corpus: ../api\ncases: [{question: Why}]",
        "cases/api/openapi.yaml": "openapi: 3",
    }
    settings = project(tmp_path, files)
    assert names(settings) == ["cases/z/a.yaml"]
    assert load_suite(settings).cases[tmp_path / "cases/z/a.yaml"][0].corpus == "cases/api"


def test_the_project_itself_can_be_the_corpus(tmp_path):
    assert names(project(tmp_path, {"cases/a.yaml": ""}, corpus=".")) == ["cases/a.yaml"]


def test_a_file_that_two_entries_name_is_loaded_once(tmp_path):
    assert names(project(tmp_path, {"cases/a.yaml": ""}, cases=("cases", "cases/a.yaml"))) == ["cases/a.yaml"]


def test_an_id_is_unique_across_files(tmp_path):
    suite = load_suite(
        project(tmp_path, dict.fromkeys(["cases/a.yaml", "cases/b.yaml"], "- {id: x, question: Why}"))
    )
    assert list(suite.cases) == [tmp_path / "cases/a.yaml"]
    assert (
        "cases/b.yaml:1: the id 'x' is repeated from cases/a.yaml:1"
        in suite.errors[tmp_path / "cases/b.yaml"]
    )
