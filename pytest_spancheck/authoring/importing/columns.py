"""What other tools and people call each part of a case. Where a row has two such names, the first wins."""

QUESTION = ("question", "user_input", "input", "query", "question_text", "questions", "prompt", "text")
ID = ("id", "case_id", "question_id", "qid", "query_id", "test_id", "name")
GOLD = (
    "expected_output",
    "expected_answer",
    "expected_response",
    "gold_answer",
    "golden_answer",
    "reference_answer",
    "correct_answer",
    "ideal_answer",
    "short_answer",
    "ground_truth",
    "ground_truth_answer",
    "ground_truths",
    "reference",
    "expected",
    "gold",
)
ANSWER = ("answer", "answers")
"""The gold answer, unless the row has a column from `GOLD`: then it is what the system said."""
PASSAGES = (
    "reference_contexts",
    "reference_context",
    "expected_context",
    "gold_context",
    "quote",
    "quotes",
    "passage",
    "passages",
    "excerpt",
    "evidence",
    "context",
)
CONTEXTS = "contexts"
"""In older ragas: what was retrieved if the row holds a reply, and the ideal passages if not."""
SOURCES = (
    "expected_sources",
    "expected_source",
    "gold_sources",
    "expected_files",
    "expected_documents",
    "sources",
)
DOCUMENTS = ("source_file", "source_files", "source", "doc", "document", "file", "filename", "file_name")
"""Where the passages are; and, in a row that has none, what must be cited."""
PASSAGE_IDS = "reference_context_ids"
SPANS = ("anchors", "anchor", "spans")
SPAN_DOCUMENT = ("doc_id", *DOCUMENTS, "path")
SPAN_START = ("char_start", "start", "start_index")
SPAN_END = ("char_end", "end", "end_index")
ARCHETYPE = ("archetype", "archetype_id", "category", "question_type", "type", "synthesizer_name")
ABSTAIN = ("abstain", "should_abstain", "unanswerable", "expected_refusal")
ANSWERABLE = ("answerable", "is_answerable")
CONTAINS = ("contains", "must_contain", "expected_keywords")
NOT_CONTAINS = ("not_contains", "must_not_contain")
META = ("meta", "metadata", "additional_metadata", "generation_metadata", "custom_column_key_values")
REPLIES = ("response", "actual_output", "output", "generated_answer")
RESULTS = (
    *REPLIES,
    CONTEXTS,
    *ANSWER,
    "retrieved_contexts",
    "retrieved_context_ids",
    "retrieval_context",
    "citations",
    "grades",
    "error",
    "tools_called",
    "token_cost",
    "input_token_count",
    "output_token_count",
)
"""What one run of a system gave, which is no part of a case."""

HEADER = (*QUESTION, *ID, *GOLD, *ANSWER, *PASSAGES, *SOURCES, *DOCUMENTS, *ARCHETYPE)
