from importlib.util import find_spec


class MissingExtra(ModuleNotFoundError):
    """Part of the kit needs a package that is not installed by default."""


def require_extra(extra: str, package: str) -> None:
    if find_spec(package) is None:
        raise MissingExtra(
            f"This needs {package}. In the project's folder, run: pip install '.[{extra}]'",
            name=package,
        )
