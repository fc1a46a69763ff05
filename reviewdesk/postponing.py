"""Putting off the import of a module that a library names, but that we hardly ever need."""

import copy
import sys
from importlib.util import find_spec, module_from_spec


def load_on_first_use(name: str) -> None:
    """`importlib`'s LazyLoader would not do: an `import` statement is enough to make it load."""
    if name in sys.modules or not ((spec := find_spec(name)) and (loader := spec.loader)):
        return
    module = sys.modules[name] = module_from_spec(copy.copy(spec))  # PySide6 renames each spec
    if spec.parent and spec.parent != name:
        setattr(sys.modules[spec.parent], name.rpartition(".")[2], module)

    def load(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        del module.__getattr__
        module.__spec__ = spec
        loader.exec_module(module)
        return getattr(module, attribute)

    vars(module)["__getattr__"] = load
