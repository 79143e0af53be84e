"""A small RAG service: POST /chat {"question": ...}. It needs only the standard library."""

import argparse
import json
import re
import sqlite3
import textwrap
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

STOP_WORDS = re.compile(r"a|an|the|i|my|you|if|is|are|do|does|can|to|of|on|in|for|it|what|when|how|there")


def build_index(folder, chunk_size):
    """A full-text index of each paragraph, cut into pieces of at most `chunk_size` characters."""
    index = sqlite3.connect(":memory:")
    index.execute("CREATE VIRTUAL TABLE chunks USING fts5(filename UNINDEXED, text, tokenize=porter)")
    for path in sorted(folder.glob("*.md")):
        for paragraph in path.read_text(encoding="utf-8-sig").split("\n\n"):
            if not paragraph.startswith("#"):
                rows = [(path.name, piece) for piece in textwrap.wrap(paragraph, chunk_size)]
                index.executemany("INSERT INTO chunks VALUES (?, ?)", rows)
    return index


def chat(index, question):
    """Answers with the best chunk. A language model would go here, told to cite as [1], [2], ..."""
    words = [word for word in re.findall(r"\w+", question.lower()) if not STOP_WORDS.fullmatch(word)]
    query = " OR ".join(f'"{word}"' for word in words) or '""'
    rows = index.execute("SELECT filename, text FROM chunks(?) ORDER BY rank LIMIT 3", [query])
    sources = [{"filename": filename, "text": text} for filename, text in rows]
    return {"answer": f"{sources[0]['text']} [1]" if sources else "I don't know.", "sources": sources}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        try:
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        except ValueError:
            body = None
        match self.path, body:
            case "/chat", {"question": str(question)}:
                self.reply(200, chat(self.server.index, question))
            case "/chat", _:
                self.reply(422, {"error": 'send {"question": "..."}'})
            case _:
                self.reply(404, {"error": "not found"})

    def reply(self, status, body):
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--chunk-size", type=int, default=400)
    arguments = parser.parse_args()
    with HTTPServer(("127.0.0.1", arguments.port), Handler) as server, suppress(KeyboardInterrupt):
        server.index = build_index(Path(__file__).with_name("docs"), arguments.chunk_size)
        print(f"http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()
