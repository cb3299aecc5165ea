"""Numbers: decimal commas, groups of thousands, percentages and pairs of probabilities."""

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from cutline.inputs.cells import Context, as_written, cast_as_it_is, without_blanks

_GROUPING = {".": "[, '\u2019]", ",": "[. '\u2019]"}
_CURRENCIES = "$€£¥₩"
_AMBIGUOUS = (
    "a number that is not ambiguous: nothing settles whether this separator marks decimals or "
    "thousands. Add `decimal_mark: '.'` or `decimal_mark: ','` to cutline.yml"
)
# scikit-learn's predict_proba, and Spark's vectors, whose values come last.
_PAIR = r"\[\s*(?P<no>[-+.\deE]+)(?:,\s*|\s+)(?P<yes>[-+.\deE]+)\s*\][})]?$"


def read_numbers(cells: pa.Array, context: Context) -> pa.Array:
    """Read finite doubles."""
    if types.is_integer(cells.type) or cells.type == pa.float64():
        numbers = cells.cast(pa.float64(), safe=False)
    elif types.is_floating(cells.type) or types.is_decimal(cells.type):
        # By way of its shortest text, a 32-bit 0.7 is the 0.7 of a CSV file and of a threshold.
        numbers = cells.cast(pa.string()).cast(pa.float64())
    else:
        numbers = _from_text(as_written(cells), context)
    is_finite = pc.is_finite(numbers)
    return pc.if_else(is_finite, numbers, None) if is_finite.false_count else numbers


def read_scores(cells: pa.Array, context: Context) -> pa.Array:
    """Read numbers, or the second of two probabilities."""
    first = as_written(cells[:100].drop_null()[:1])
    if not pc.match_substring_regex(first, _PAIR).true_count:
        return read_numbers(cells, context)
    pairs = pc.extract_regex(as_written(cells), _PAIR)
    no, yes = (_with_mark(pc.struct_field(pairs, name), ".") for name in ("no", "yes"))
    is_other = pc.greater(pc.abs(pc.subtract(pc.add(no, yes), 1)), 0.011)
    return context.refuse(yes, is_other.fill_null(True), "two probabilities that sum to 1")


def read_integers(cells: pa.Array, context: Context) -> pa.Array:
    """Read whole numbers that fit 32 bits."""
    numbers = cells if types.is_integer(cells.type) else read_numbers(cells, context)
    try:
        return numbers.cast(pa.int32())
    except pa.ArrowInvalid:
        whole = numbers.cast(pa.int32(), safe=False)
        is_same = pc.equal(whole.cast(pa.float64()), numbers.cast(pa.float64(), safe=False))
        return pc.if_else(is_same, whole, None)


def _from_text(text: pa.Array, context: Context) -> pa.Array:
    mark = context.settings.decimal_mark
    # One comma anywhere puts in doubt what 1.234 means.
    has_commas = mark == "," or (not mark and "comma" in context.known)
    if not has_commas and (numbers := cast_as_it_is(text, pa.float64())) is not None:
        return numbers
    # What Asian input methods and word processors put for digits, spaces and signs.
    text = pc.utf8_normalize(without_blanks(text), "NFKD")
    text = pc.replace_substring_regex(text, "^[\u2212\u2013]", "-")
    for sign in _CURRENCIES:
        if (is_priced := pc.match_substring(text, sign)).true_count:
            context.proved.add(sign)
            text = pc.replace_substring_regex(text, f"^[{sign}] ?| ?[{sign}]$", "")
            if len(context.known & {*_CURRENCIES}) > 1:
                text = context.refuse(text, is_priced, "one currency in all rows")
    for fact, pattern in (("comma", ","), ("grouping point", r"\.\d{3}[.,]")):
        if not mark and pc.match_substring_regex(text, pattern).true_count:
            context.proved.add(fact)
    if not has_commas:
        return _with_mark(text, ".")
    point, comma = _with_mark(text, "."), _with_mark(text, ",")
    if context.has_typed_numbers:
        comma = pc.if_else(pc.match_substring(text, ","), comma, point)
    if mark:
        return comma
    numbers = context.settle({".": point, ",": comma}, _AMBIGUOUS)
    if "grouping point" in context.known:
        return numbers
    # Among decimal commas, a lone 1.234 is as likely typed by someone who uses points.
    is_lone = pc.and_(pc.match_substring(text, "."), pc.not_equal(numbers, point))
    return context.refuse(numbers, is_lone, _AMBIGUOUS)


def _with_mark(text: pa.Array, mark: str) -> pa.Array:
    whole = rf"\d+|[1-9]\d{{0,2}}({_GROUPING[mark]}\d{{3}})+"
    pattern = rf"^[-+]?(({whole})(\{mark}\d*)?|\{mark}\d+)([eE][-+]?\d+| ?%)?$"
    text = pc.if_else(pc.match_substring_regex(text, pattern), text, None)
    text = pc.replace_substring(pc.replace_substring_regex(text, _GROUPING[mark], ""), mark, ".")
    # Moving the exponent, unlike dividing by 100, gives the double that 0.07 would.
    return pc.replace_substring(text, "%", "e-2").cast(pa.float64())
