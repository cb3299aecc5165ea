"""Numbers in the sentences that SQL writes."""

import duckdb
import pytest

from benchmarks.macro_sql import render


@pytest.mark.parametrize(
    ("sentence", "columns", "message"),
    [
        ("{n_affected} row{s} of {n_total}", "n_affected=1, n_total=1217495", "1 row of 1,217,495"),
        ("{n_affected} row{s}{n_total}", "n_affected=17494.8", "17,495 rows"),
        ("{estimate%}, {limit_value%}", "estimate=5/9, limit_value=0.25", "55.6%, 25%"),
        ("{estimate%}, {limit_value%}", "estimate=0, limit_value=1", "0%, 100%"),
        ("{estimate%}, {limit_value%}", "estimate=0.004237, limit_value=0.0225", "0.42%, 2.25%"),
        ("{estimate%}, {limit_value%}", "estimate=0.00002, limit_value=0.99996", "0.002%, 99.996%"),
        ("{estimate%} < {limit_value%}", "estimate=0.79996, limit_value=0.8", "79.996% < 80%"),
        ("review_capacity: {estimate}", "estimate=1200", "review_capacity: 1200"),
    ],
)
def test_a_note_reads_as_a_person_would_write_it(sentence, columns, message):
    note = render(f"select {{{{ cutline.note(\"'topic'\", {columns}) }}}}")
    worded = render("{{ cutline.worded_notes('noted', 'catalogue') }}")
    catalogue = "select 'topic' as topic, 'info' as severity, ? as sentence"
    sql = f"with noted as ({note}), catalogue as ({catalogue}) select message from ({worded})"
    assert duckdb.execute(sql, [sentence]).fetchall() == [(message,)]
