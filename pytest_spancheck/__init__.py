"""Gate merges on the retrieval, citations and abstention of a RAG system."""
