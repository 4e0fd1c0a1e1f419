"""From what a file says to records: its kind and strands, exons, genes and sequences."""
