"""From records to scores: which models, the table that they fill, and the record of the run."""
