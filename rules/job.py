"""The script of every rule: it calls the library function that the rule's `call` param names."""

from kibitz.workflow.job import run

run(snakemake)  # noqa: F821 (Snakemake defines it)
