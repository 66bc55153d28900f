"""The command `reasoner`."""

import logging
from collections.abc import Sequence
from importlib import import_module

from reasoner.cli.arguments import parser
from reasoner.cli.terminal import fail
from reasoner.errors import BadInput, Undecided


def main(arguments: Sequence[str] | None = None) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("reasoner").setLevel(logging.INFO)
    options = vars(parser().parse_args(arguments))
    options |= {name: dict(options[name]) for name in ("thresholds", "lexicon") if name in options}
    module, command = options.pop("module"), options.pop("command")
    try:
        status: int = getattr(import_module(f"{__name__}.{module}"), command)(**options)
    except (BadInput, Undecided) as error:
        return fail(error)
    return status
