"""Rebuilds reasoner/english/lexicon/data/units.txt from the unit definitions of Pint (https://pint.readthedocs.io).

usage: python tools/build_units.py    (pip install pint)

Pint gives every size, offset, symbol and prefix. This script only chooses the units: with all of them, "in", "at" and
"am" would be units too. Gallons, pints and tons are left out, since their size depends on the country.
"""

from fractions import Fraction
from pathlib import Path

import pint

TARGET = Path(__file__).parent.parent / "reasoner/english/lexicon/data/units.txt"
LARGE = "kilo mega giga"
# For each dimension: Pint's name for its base unit, and then its units, each with the prefixes that it takes.
CHOSEN = {
    "metres": {"meter": "nano micro milli centi kilo", "inch": "", "foot": "", "yard": "", "mile": ""},
    "square metres": {"meter ** 2": "", "hectare": ""},
    "litres": {"liter": "milli centi"},
    "kilograms": {"kilogram": "", "gram": "micro milli", "metric_ton": "", "ounce": "", "pound": ""},
    "days": {"day": "", "second": "nano micro milli", "minute": "", "hour": "", "week": "", "fortnight": ""}
    | {"month": "", "year": "", "century": ""},
    "km/h": {"kilometer_per_hour": "", "mile_per_hour": "", "knot": ""},
    "degrees Celsius": {"degree_Celsius": "", "degree_Fahrenheit": "", "kelvin": ""},
    "pascals": {"pascal": "hecto kilo mega", "bar": "milli", "pound_force_per_square_inch": ""},
    "newtons": {"newton": "kilo"},
    "joules": {"joule": "kilo mega", "watt_hour": LARGE},
    "watts": {"watt": f"milli {LARGE}"},
    "volts": {"volt": "milli kilo"},
    "amperes": {"ampere": "milli"},
    "ohms": {"ohm": ""},
    "hertz": {"hertz": LARGE},
    "rpm": {"revolutions_per_minute": ""},
    "lux": {"lux": ""},
    "ppm": {"ppm": ""},
    "bytes": {"byte": f"{LARGE} tera peta kibi mebi gibi tebi", "bit": LARGE},
    "bytes per second": {"byte / second": "", "baud": LARGE},
}
# Spellings that Pint lacks, and some of its own that are not safe in running text.
MORE = {
    "foot": "feet",
    "inch": "inches",
    "century": "centuries",
    "kilogram": "kilo",
    "second": "sec",
    "hour": "hr",
    "year": "yr",
    "metric_ton": "tonne",
    "ampere": "amp",
    "liter": "L",
    "milliliter": "mL",
    "kilobyte": "KB",
    "degree_Celsius": "celsius centigrade",
    "degree_Fahrenheit": "fahrenheit",
    "kilobit": "Kb",
    "megabit": "Mb",
    "gigabit": "Gb",
    "baud": "bps",
    "kilobaud": "kbps Kbps",
    "megabaud": "Mbps",
    "gigabaud": "Gbps",
}
UNSAFE = {"in", "a", "A", "d", "t", "b", "B", "K", "kt", "°C", "°F", "ω", "Ω"}
UNCONVERTED = """
# The rest are not from Pint: each could be one of several units, or has no fixed size.

[bits or bytes]
kb>1e3, mb>1e6, gb>1e9, tb>1e12

[acres]
acre>1

[degrees]
degree °>1

[dollars]
$ dollar USD>1

[euros]
€ euro EUR>1

[pounds sterling]
£ GBP>1

[percent]
% percent>1
"""


def spellings(registry, name):
    own = MORE.get(name, "").split()
    if "baud" not in name:  # a baud is a bit per second only to Pint
        plain = [name, name.replace("meter", "metre").replace("liter", "litre")]
        own = [*(word for word in plain if word.isalpha()), registry.get_symbol(name), *own]
    words = (word.replace("µ", "μ") for word in own)  # as Unicode normalises it
    return " ".join(dict.fromkeys(word for word in words if word not in UNSAFE))


def entries(registry, units):
    base = next(iter(units))
    for unit, prefixes in units.items():
        for name in (prefix + unit for prefix in ("", *prefixes.split()) if " " not in unit):
            zero, one = (registry.Quantity(Fraction(value), name).to(base).magnitude for value in (0, 1))
            yield f"{spellings(registry, name)}>{Fraction(one - zero)}" + (f" {zero}" if zero else "")


def main():
    registry = pint.UnitRegistry(non_int_type=Fraction)
    lines = [
        f"# Built by tools/build_units.py from Pint {pint.__version__} (BSD licence: pint-licence.txt).",
        "# Under each dimension: the words for a unit, its size, and the value of its zero if that is not zero.",
    ]
    for dimension, units in CHOSEN.items():
        lines += ["", f"[{dimension}]", *entries(registry, units)]
    TARGET.write_text("\n".join([*lines, UNCONVERTED]), encoding="utf-8")


if __name__ == "__main__":
    main()
