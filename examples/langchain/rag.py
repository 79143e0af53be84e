"""A LangChain retrieval chain that runs with no key. Put your own retriever and model in it."""

import re
from functools import cache
from pathlib import Path

from langchain_core.documents import Document
from langchain_core.messages import AIMessage
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnableLambda, RunnableParallel, RunnablePassthrough
from langchain_text_splitters import RecursiveCharacterTextSplitter
from rank_bm25 import BM25Okapi

CORPUS = Path(__file__).parent / "../../cases/corpus"
PROMPT = ChatPromptTemplate(
    [("system", "Answer from these passages, and cite them as [1], [2].\n{passages}"), ("user", "{question}")]
)


def words(text):
    return re.findall(r"\w{4,}", text.lower())


def stand_in_model(prompt):
    """Repeats the sentence that shares most words with the question. Any chat model can take its place."""
    system, user = (message.content for message in prompt.to_messages())
    shared, cited = max(
        (len(set(words(user)) & set(words(sentence))), f"{sentence} [{number}]")
        for number, passage in re.findall(r"^\[(\d+)\] (.*)", system, re.MULTILINE)
        for sentence in re.split(r"(?<=\.) ", passage)
    )
    return AIMessage(cited if shared >= 3 else "I don't know.")


def numbered(state):
    passages = (" ".join(document.page_content.split()) for document in state["context"])
    return "\n".join(f"[{number}] {passage}" for number, passage in enumerate(passages, 1))


@cache
def chain(chunk_size):
    documents = [
        Document(path.read_text(encoding="utf-8"), metadata={"source": path.name})
        for path in sorted(CORPUS.glob("*.md"))
    ]
    splitter = RecursiveCharacterTextSplitter(chunk_size=chunk_size, chunk_overlap=0, add_start_index=True)
    chunks = splitter.split_documents(documents)
    index = BM25Okapi([words(chunk.page_content) for chunk in chunks])
    retriever = RunnableLambda(lambda question: index.get_top_n(words(question), chunks, n=5))
    generate = RunnablePassthrough.assign(passages=numbered) | PROMPT | RunnableLambda(stand_in_model)
    return RunnableParallel(context=retriever, question=RunnablePassthrough()).assign(answer=generate)


def ask(question, chunk_size=600):
    """The chain's own result: `answer`, and the Documents in `context`."""
    return chain(chunk_size).invoke(question)
