"""Putting off the import of a module that a library names, but that we hardly ever need."""

import copy
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import cast


def load_on_first_use(name: str) -> None:
    """`importlib`'s LazyLoader would not do: an `import` statement is enough to make it load."""
    if name in sys.modules or not ((spec := find_spec(name)) and (loader := spec.loader)):
        return
    module = sys.modules[name] = module_from_spec(copy.copy(spec))  # PySide6 renames each spec
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, module)

    def load(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        del module.__getattr__
        module.__spec__ = spec
        loader.exec_module(module)
        return getattr(module, attribute)

    vars(module)["__getattr__"] = load


def import_without(name: str, optional: str) -> None:
    """Import a library as if a package that it can do without were not installed."""
    if optional not in sys.modules:
        sys.modules[optional] = cast(ModuleType, None)  # Python's way to make an import fail
        try:
            import_module(name)
        finally:
            del sys.modules[optional]
