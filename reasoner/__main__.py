"""The entry point of the command."""

import gc


def main() -> int:
    # Looking for cycles among objects that all live to the end takes a third of a short run.
    gc.set_threshold(500_000, 10, 100)
    try:
        from reasoner import cli

        return cli.main()
    except KeyboardInterrupt:
        return 130
    finally:
        gc.freeze()


if __name__ == "__main__":
    raise SystemExit(main())
