"""Build the same dbt project on Apache Spark. Needs Java and the extra `cutline[spark]`."""
