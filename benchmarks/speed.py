"""What the plugin costs: when idle, on a replay, beside spancheck, at ten times the size, in waiting."""

import json
import sys
import tempfile
from pathlib import Path

import synthetic
from labelled import parser, rival
from processes import COMMAND, PYTEST, run, side_by_side

REPLAY = [*PYTEST, "--spancheck-replay=run.jsonl"]
SCORE = [*COMMAND, "score", "run.jsonl"]


def write(folder, files):
    for name, text in {"pytest.ini": "", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def idle(folder, words):
    write(folder, {"test_one.py": "def test_one():\n    assert 1\n"})
    # The other plugins of a development environment would only dilute the ratio.
    alone = [*PYTEST, "--disable-plugin-autoload"]
    syrupy = [*alone, "-p", "syrupy"]
    ours, without, bare = side_by_side(
        [([*syrupy, "-p", "spancheck"], folder), (syrupy, folder), (alone, folder)], 40
    )
    print(f"idle: {ours.cpu / without.cpu:.3f} x without the plugin; {ours.cpu / bare.cpu:.2f} x bare pytest")


def replay(folder, words):
    synthetic.build(folder / "ours", words, cases=10_000)
    run([*REPLAY, "--snapshot-update"], folder / "ours")
    test = "import pytest\n\n@pytest.mark.parametrize('n', range(10_000))\ndef test_empty(n):\n    pass\n"
    empty = write(folder / "empty", {"test_empty.py": test})
    quiet = ["-p", "no:hypothesispytest"]
    ours, plain = side_by_side([([*REPLAY, *quiet], folder / "ours"), ([*PYTEST, *quiet], empty)], 3)
    print(f"replay of 10,000 cases: {ours.cpu / plain.cpu:.2f} x empty tests ({ours} against {plain})")


RIVAL = """\
import json, spancheck
from pathlib import Path
from spancheck.graders import abstention_correct, groundedness

replies = json.loads(Path("replies.json").read_text(encoding="utf-8"))
cases = [spancheck.Case(id=str(number), input=question) for number, question in enumerate(replies)]
graders = [spancheck.citation_accuracy(), abstention_correct(), groundedness()]
run = spancheck.evaluate(cases, replies.__getitem__, graders)
assert len(run.results) == len(cases) and not any(result.error for result in run.results)
"""


def score(folder, words):
    if not rival():
        return
    lines = synthetic.build(
        folder, words, cases=1000, chunks=4, chunk_sentences=30, answer_sentences=21, sentences=8000
    )
    replies = {
        line.question: {
            "answer": line.response.answer,
            "contexts": [chunk.text for chunk in line.response.chunks],
            "citations": [{"span": citation.quote} for citation in line.response.citations],
        }
        for line in lines
    }
    both = "checks = { retrieval = false, answer = false, sources = false, latency = false, grounded = true }"
    for path in (folder / "cases").iterdir():
        path.unlink()
    cases = json.dumps([{"id": line.id, "question": line.question} for line in lines])
    files = {
        "replies.json": json.dumps(replies),
        "rival.py": RIVAL,
        "spancheck.toml": both,
        "cases/all.yaml": cases,
    }
    write(folder, files)
    ours, theirs = side_by_side([(SCORE, folder, (0, 1)), ([sys.executable, "rival.py"], folder)], 3)
    print(f"score of 1,000 long answers: {ours.cpu / theirs.cpu:.2f} x spancheck ({ours} against {theirs})")


def growth(folder, words):
    sizes = {
        "cases": [{"cases": 1000, "sentences": 2000}, {"cases": 10_000, "sentences": 2000}],
        "corpus": [{"cases": 1000, "sentences": 10_000}, {"cases": 1000, "sentences": 100_000}],
        "reply": [
            {"cases": 300, "sentences": 20_000, "chunk_sentences": 5 * n, "answer_sentences": 4 * n}
            for n in (1, 10)
        ],
    }
    for name, pair in sizes.items():
        for number, size in enumerate(pair):
            synthetic.build(folder / f"{name}{number}", words, **size)
        small, large = side_by_side([(SCORE, folder / f"{name}{number}", (1,)) for number in (0, 1)], 1)
        memory = large.megabytes / small.megabytes
        print(f"ten times the {name}: {large.cpu / small.cpu:.1f} x CPU, {memory:.1f} x memory")


SLEEPER = """\
import asyncio, time

def sync(question, pause):
    time.sleep(pause)
    return "It costs 14 crowns."

async def in_loop(question, pause):
    await asyncio.sleep(pause)
    return "It costs 14 crowns."
"""


def waiting(folder, words):
    cases = "".join(f"- {{question: Question {number}, contains: 14}}\n" for number in range(160))
    for kind in ("sync", "in_loop"):
        targets = "".join(
            f'[targets.{name}]\nkind = "app:{kind}"\npause = {pause}\n'
            for name, pause in (("slow", 0.5), ("instant", 0))
        )
        write(folder, {"app.py": SLEEPER, "cases/all.yaml": cases, "spancheck.toml": targets})
        slow = [*PYTEST, "--spancheck-target=slow", "--spancheck-concurrency=16"]
        start_up = [*PYTEST, "--spancheck-target=instant", "cases/all.yaml::question-0"]
        whole, start = side_by_side([(slow, folder), (start_up, folder)], 3)
        print(f"160 waits of 0.5 s, 16 at once, {kind}: {(whole.wall - start.wall) / 5:.3f} x the 5 s limit")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (idle, replay, score, growth, waiting)}
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=parts, action="append")
    options = arguments.parse_args()
    for name in options.only or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch), synthetic.real_words(options.shared))
