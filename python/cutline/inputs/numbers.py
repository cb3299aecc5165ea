"""Numbers written as text: decimal commas, groups of thousands and percentages."""

from dataclasses import dataclass

from cutline.inputs.dialects import Dialect

_SIGN = "[-+\u2212\u2013]?"
_GAPS = " '\u00a0\u202f\u2019"
_PERCENT = "([ \u00a0\u202f]?%)?"
_TAIL = rf"([eE][-+]?\d+)?{_PERCENT}"
# One separator before exactly three digits marks either decimals or thousands.
_LONE_COMMA = rf"{_SIGN}[1-9]\d{{0,2}},\d{{3}}{_PERCENT}"
_LONE_POINT = rf"{_SIGN}[1-9]\d{{0,2}}\.\d{{3}}{_PERCENT}"
_WITH_POINT = rf"{_SIGN}(\d*|[1-9]\d{{0,2}}([,{_GAPS}]\d{{3}})+)(\.\d*)?{_TAIL}"
_WITH_COMMA = rf"{_SIGN}(\d*|[1-9]\d{{0,2}}([.{_GAPS}]\d{{3}})+)(,\d+)?{_TAIL}"
# What Asian input methods and word processors put for digits and signs.
_LOOKALIKES = "\u2212\u2013\uff0d\uff0e" + "".join(map(chr, range(0xFF10, 0xFF1A)))
_PLAIN = "---.0123456789"


@dataclass(frozen=True)
class NumberStyle:
    """What `1,234` and `1.234` mean in a column: "decimals", "thousands" or None if unsettled."""

    comma: str | None
    point: str | None


def evidence(text: str, dialect: Dialect) -> dict[str, str]:
    """Return conditions on a cell, each of which proves something about its column's style."""
    padding = "[\\s\u00a0\u3000]*"
    point, comma = (
        dialect.matches(text, padding + form + padding) for form in (_WITH_POINT, _WITH_COMMA)
    )
    return {
        "point": f"{point} and not {comma}",
        "comma": f"{comma} and not {point}",
        "grouping_point": f"contains({text}, '.') and {comma} and not {point}",
    }


def settle(own: set[str], neighbours: set[str], *, has_semicolons: bool) -> NumberStyle:
    """Choose a style from a column's evidence or, lacking any, from that of the other columns."""
    seen = own or neighbours
    if "comma" not in seen:
        return NumberStyle(
            "thousands" if seen else "decimals" if has_semicolons else None, "decimals"
        )
    if "point" in seen:
        return NumberStyle(None, None)
    return NumberStyle("decimals", "thousands" if "grouping_point" in seen else None)


def is_ambiguous(text: str, style: NumberStyle, dialect: Dialect) -> str:
    """Test for a number that the style leaves open."""
    open_forms = [_LONE_COMMA] * (style.comma is None) + [_LONE_POINT] * (style.point is None)
    return dialect.matches(text, "|".join(open_forms)) if open_forms else "false"


def parse_number(raw: str, trimmed: str, style: NumberStyle, dialect: Dialect) -> str:
    """Read text as a double, or give NULL."""

    def spelled_out(text: str) -> str:
        with_point = dialect.replace(text, f"[,{_GAPS}]", "")
        with_comma = "replace({}, ',', '.')".format(dialect.replace(text, f"[.{_GAPS}]", ""))
        meanings = {
            _LONE_COMMA: {"decimals": with_comma, "thousands": with_point}.get(style.comma or ""),
            _LONE_POINT: {"decimals": with_point, "thousands": with_comma}.get(style.point or ""),
            _WITH_POINT: with_point,
            _WITH_COMMA: with_comma,
        }
        branches = " ".join(
            f"when {dialect.matches(text, form)} then {meaning or 'null'}"
            for form, meaning in meanings.items()
        )
        # Moving the exponent, unlike dividing by 100, gives the double that 0.07 would.
        return dialect.to_double(f"replace(case {branches} end, '%', 'e-2')")

    plain = f"translate({trimmed}, {dialect.literal(_LOOKALIKES)}, {dialect.literal(_PLAIN)})"
    slow = dialect.let(plain, spelled_out)
    quick = dialect.to_double(raw)
    if style.comma == "decimals":
        commas = dialect.to_double(f"replace({raw}, ',', '.')")
        quick = f"case when not contains({raw}, '.') then {commas} end"
    elif style.point != "decimals":
        return slow
    return f"coalesce({quick}, case when {raw} is not null then {slow} end)"
