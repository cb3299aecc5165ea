consumer:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: shop.duckdb
      schema: analytics
      threads: 2
      plugins:
        - module: cutline.plugin
