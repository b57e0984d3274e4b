"""Print Markdown tables of times, peak memory and ratios."""

import argparse
from importlib import import_module


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py bench", description=__doc__)
    parts = ["races", "explorers", "grading", "scaling"]
    parser.add_argument("part", nargs="?", choices=parts, help="default: all four")
    parser.add_argument("only", nargs="?", default="", help="only the rows whose names hold this")
    options = parser.parse_args()
    for part in [options.part] if options.part else parts:
        import_module(f".{part}", __package__).run(options.only)


if __name__ == "__main__":
    main()
