"""What every layer shares: the record, sequences as arrays, parameters, errors, files and threads."""
