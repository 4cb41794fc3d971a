"""The film of a reranking run: rival candidates audition, and the machine picks one."""
