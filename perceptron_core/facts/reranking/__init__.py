"""What a film needs to know of a reranking run."""
