"""A LlamaIndex citation engine that runs with no key. Put your own retriever and model in it."""

import re
from functools import cache
from pathlib import Path

from llama_index.core import SimpleDirectoryReader
from llama_index.core.llms import CompletionResponse, CustomLLM, LLMMetadata
from llama_index.core.node_parser import TokenTextSplitter
from llama_index.core.query_engine import CitationQueryEngine
from llama_index.retrievers.bm25 import BM25Retriever

CORPUS = (Path(__file__).parent / "../../cases/corpus").resolve()


class StandInModel(CustomLLM):
    """Repeats the sentence that shares most words with the question. Any LLM can take its place."""

    @property
    def metadata(self):
        return LLMMetadata(context_window=32_000)

    def complete(self, prompt, formatted=False, **kwargs):
        *_, context, query = prompt.split("------")
        asked = set(re.findall(r"\w{4,}", query.lower()))
        _, *sources = re.split(r"Source \d+:\n", context)
        text, best = "I don't know.", 2
        for number, source in enumerate(sources, 1):
            for sentence in re.split(r"(?<=\.)\s+|\n\n", source):
                if (shared := len(asked.intersection(re.findall(r"\w+", sentence.lower())))) > best:
                    text, best = f"{sentence} [{number}]", shared
        return CompletionResponse(text=text)

    def stream_complete(self, prompt, formatted=False, **kwargs):
        yield self.complete(prompt)


@cache
def engine(top_k):
    documents = SimpleDirectoryReader(CORPUS, required_exts=[".md"]).load_data()
    for document in documents:
        # Where the checkout lies must not change how it is chunked or ranked.
        document.metadata = {"file_name": document.metadata["file_name"]}
    splitter = TokenTextSplitter(chunk_size=256, chunk_overlap=0, separator="\n\n")
    nodes = splitter.get_nodes_from_documents(documents)
    retriever = BM25Retriever.from_defaults(nodes=nodes, similarity_top_k=top_k)
    return CitationQueryEngine(retriever, llm=StandInModel(), text_splitter=splitter)


def ask(question, top_k=5):
    """The engine's own Response, with its `source_nodes`."""
    return engine(top_k).query(question)
