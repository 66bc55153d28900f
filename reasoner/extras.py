"""Optional parts, and the one message that says how to get each."""

from importlib.util import find_spec

from reasoner.errors import MissingExtra

_PACKAGES = {
    "dask": ("distributed",),
    "docx": ("docx",),
    "generate": ("torch", "spacy", "safetensors"),
    "judge": ("transformers",),
    "pictures": ("matplotlib",),
}


def require(extra: str, purpose: str) -> None:
    if missing := [package for package in _PACKAGES[extra] if find_spec(package) is None]:
        pipeline = " && python -m spacy download en_core_web_sm" if extra == "generate" else ""
        raise MissingExtra(
            f'{purpose} needs {", ".join(missing)}; in the project\'s folder run: pip install ".[{extra}]"{pipeline}'
        )
