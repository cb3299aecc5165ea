cutline:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: cutline.duckdb
      # DuckDB and the kernels already use every core on one model.
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        storage_compatibility_version: v1.4.0
      plugins:
        - module: cutline.plugin
    spark:
      type: spark
      method: session
      host: localhost
      schema: "{{ env_var('CUTLINE_SPARK_SCHEMA', 'main') }}"
