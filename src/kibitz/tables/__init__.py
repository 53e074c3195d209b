"""Arrow schemas, Parquet files and the DuckDB catalog."""
