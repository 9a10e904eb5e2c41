"""Importing the collection's Python quickly, as every stock run does at its start."""

import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, ModuleSpec, SourceFileLoader
from types import ModuleType

_OWN = f"{__name__.rsplit('.', 2)[0]}.module_utils."


class _CachingFinder:
    """Ansible's own loader compiles each file anew in every process. Python's keeps the bytecode."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _: ModuleType | None = None, /) -> ModuleSpec | None:
        if not (path and name.startswith(_OWN)):
            return None
        return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)


@contextmanager
def importing_quickly() -> Iterator[None]:
    """The garbage collector would find little, since nearly all that an import allocates is kept."""
    if _CachingFinder not in sys.meta_path:
        sys.meta_path.insert(0, _CachingFinder)
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
