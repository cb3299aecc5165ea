{# The order in which an account in service borrows references. It reads a hash of the reference's
   id, which often names its owner, so that an exported pool need not hold that id. #}
{% macro draw_in_service(account_id, reference_id) -%}
    {{ cutline.seeded_order('service', [account_id, cutline.seeded_order('reference', [reference_id])]) }}
{%- endmacro %}
