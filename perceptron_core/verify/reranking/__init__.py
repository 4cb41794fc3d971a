"""The check of a reranking run."""
