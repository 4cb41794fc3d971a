"""`intellidance cache`"""

from pathlib import Path

from intellidance.storage.store import Store
from intellidance.terminal import say


def cache(*, clear: bool = False, cache_dir: Path | None = None) -> None:
    """Show the cache of clips, speech and runs, or clear it.

    Parameters
    ----------
    clear
        Remove all that it holds.
    cache_dir
        Where clips, speech and verified runs are kept. By default, in your cache folder.
    """
    store = Store(cache_dir)
    sizes = store.sizes()
    held = f"{len(sizes)} files, {sum(sizes.values()) / 1e6:,.1f} MB"
    if clear:
        store.clear()
        say(f"Removed {held}, from {store.folder}")
    else:
        say(f"{store.folder}\n{held} of at most {store.limit / 1e6:,.0f} MB")
