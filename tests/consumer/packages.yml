packages:
  - local: "{{ env_var('CUTLINE_PACKAGE', '../..') }}"
