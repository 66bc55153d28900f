"""The entry point of the command."""

import gc
import sys
from contextlib import suppress


def main() -> int:
    # Looking for cycles among objects that all live to the end takes a third of a short run.
    gc.set_threshold(500_000, 10, 100)
    try:
        from reasoner import cli

        return cli.main()
    except KeyboardInterrupt:
        return 130
    except Exception:
        # Python's own status would be 1, which is for a fault in the user's text.
        with suppress(Exception):
            import traceback

            sys.stderr.write(f"{traceback.format_exc()}error: reasoner itself failed; this says nothing of the text\n")
        return 4
    finally:
        gc.freeze()


if __name__ == "__main__":
    raise SystemExit(main())
