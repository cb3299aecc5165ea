{# The relation (model, score, ...) with `calibrated`, the isotonic value, and `platt`. Both are NULL for a model with no fit. #}
{% macro calibrated(relation, isotonic_pieces, calibrator_fits) %}
with isotonic as ({{ cutline.isotonic_apply(relation, isotonic_pieces, ['model']) }})

select
    isotonic.*,
    {{ cutline.sigmoid('fits.slope * isotonic.score + fits.intercept') }} as platt
from isotonic
left join (select * from {{ calibrator_fits }} where calibrator = 'platt') as fits
    on isotonic.model = fits.model
{% endmacro %}
