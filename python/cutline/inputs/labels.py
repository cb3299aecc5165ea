"""Which two values of a label column are the positive and the negative."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from cutline.inputs.cells import Reading, label_key
from cutline.inputs.contracts import Input
from cutline.inputs.discovery import holds_both_labelled_inputs
from cutline.inputs.messages import MAX_LISTED, listing, quoted
from cutline.inputs.sources import Batch, union_all


def assume_labels(
    spec: Input, batches: Sequence[Batch], reading: Reading, positive_label: str | None
) -> Reading:
    """Take the first other label for the negative. A third value fails the quick pass."""
    labels = _labels(spec, batches, reading)
    if labels is None or positive_label is None:
        return reading
    positive = label_key(positive_label)
    others = reading.dialect.engine.query(
        f"select spelling, label_key from {labels}"
        f" where label_key <> {reading.dialect.literal(positive)} limit 1"
    ).to_pylist()
    return replace(
        reading,
        labels=(positive, others[0]["label_key"] if others else None),
        label_spellings=(*(other["spelling"] for other in others), positive_label),
    )


def settle_labels(
    spec: Input, batches: Sequence[Batch], reading: Reading, positive_label: str | None
) -> tuple[Reading, str]:
    """Choose the pair from all rows. Also return what to say of a label that is neither."""
    labels = _labels(spec, batches, reading, is_counted=True)
    if labels is None:
        return reading, ""
    counted = reading.dialect.engine.query(
        f"select label_key, min(spelling) as spelling, cast(sum(n_rows) as bigint) as n_rows"
        f" from {labels} group by label_key order by n_rows desc, label_key limit {MAX_LISTED + 1}"
    ).to_pylist()
    spellings = {row["label_key"]: row["spelling"] for row in counted}
    seen = "The values seen, with their rows: " + listing(
        [f"{quoted(row['spelling'])} ({row['n_rows']:,})" for row in counted]
    )
    reading = replace(reading, label_spellings=tuple(spellings.values()))
    if positive_label is None:
        return reading, (
            f"1 or 0, true or false, or yes or no. {seen}. For another pair of values, name the "
            "positive one in cutline.yml: `positive_label: VALUE`"
        )

    positive = label_key(positive_label)
    others = [key for key in spellings if key != positive]
    if positive in spellings or len(others) <= 1:
        expected = f"positive_label, {quoted(positive_label)}, or one other value. {seen}"
        return replace(reading, labels=(positive, others[0] if others else None)), expected
    # The one setting serves predictions and trials, and only one of them may need it.
    if set(others) == {"0", "1"} and holds_both_labelled_inputs(reading.directory):
        return reading, "1 or 0"
    close = get_close_matches(positive, others, 1, 0.6)
    return replace(reading, labels=(positive, None)), (
        f"positive_label, {quoted(positive_label)}, to be one of two labels, but no row has it. "
        + seen
        + (f". Did you mean {quoted(spellings[close[0]])}?" if close else "")
    )


def _labels(
    spec: Input, batches: Sequence[Batch], reading: Reading, *, is_counted: bool = False
) -> str | None:
    """Return a FROM item of the labels that are not blank. Counting first keys each just once."""
    column = next((column for column in spec.columns if column.kind == "label"), None)
    if column is None:
        return None
    raw = f"raw_{column.name}"
    count, grouping = ("count(*)", f" group by {raw}") if is_counted else ("1", "")
    selects = [
        f"select {reading.text(column)} as spelling, {reading.label_key(column)} as label_key,"
        f" case when {reading.is_blank(column, batch.families[column.name])} then 0 else n_rows end"
        f" as n_rows from (select {raw}, {count} as n_rows from ({batch.select}) as cells"
        f"{grouping}) as counted"
        for batch in batches
    ]
    return f"(select * from ({union_all(selects)}) as keyed where n_rows > 0) as labels"
