"""Users' files as text: lines, tables and FASTA, and what ids and headers say."""
