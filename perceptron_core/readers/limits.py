"""How much input is accepted."""

MAX_BYTES = 200_000_000  # a file
MAX_LINES = 10_000_000  # a file
MAX_LINE = 2_000_000  # characters: a hundred for each token
MAX_EXAMPLES = 100_000
MAX_TOKENS = 20_000  # an example's tokens, words or features
MAX_DEPTH = 2_000  # a tree's brackets
MAX_INDEX = 10_000_000  # a LIBSVM feature
MAX_NUMBER = 1e150  # its square is still a float
