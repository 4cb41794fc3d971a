import pytest

from perceptron_core.errors import InputError
from perceptron_core.readers import Reading, load


@pytest.fixture
def write(tmp_path):
    def write(content, name="data.txt"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    """Load a text, or several by their files' names, with nothing held out or scaled."""

    def read(content, name="data.txt", seed=0, **options):
        files = content if isinstance(content, dict) else {name: content}
        reading = Reading(**{"holdout": 0, "scale": "none"} | options)
        return load([write(text, name) for name, text in files.items()], reading, seed)

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, name="data.txt", **options):
        with pytest.raises(InputError) as caught:
            read(content, name, **options)
        return caught.value

    return refusal
