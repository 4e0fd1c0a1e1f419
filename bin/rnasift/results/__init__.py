"""The result files: scored records in, tables, BED and FASTA out."""
