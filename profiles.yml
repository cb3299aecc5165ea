cutline:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: cutline.duckdb
      # DuckDB and the kernels already use every core on one model.
      threads: 1
      plugins:
        - module: cutline.plugin
    spark:
      type: spark
      method: session
      host: localhost
      schema: "{{ env_var('CUTLINE_SPARK_SCHEMA', 'main') }}"
      threads: 4
