from importlib.util import module_from_spec


def fresh_copy(module):
    """The module run again, with none of the state that other tests have left in it."""
    copy = module_from_spec(module.__spec__)
    module.__spec__.loader.exec_module(copy)
    return copy
