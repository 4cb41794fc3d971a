"""One format a module, each with `fits(source)` and `read(source, reading) -> Table`."""
